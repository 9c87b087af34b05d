# `cpack` in the build folder makes a .deb and a tarball of what `cmake --install` gives.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "Baton" CACHE STRING "Who the .deb names as its maintainer")
set(CPACK_PACKAGE_VENDOR "Baton")
set(CPACK_PACKAGE_FILE_NAME baton-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
    "A C++20 framework whose kernels run on CUDA or on CPU threads, and share their
buffers and images with OpenGL.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /\\.git ^${PROJECT_SOURCE_DIR}/build)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # What the program loads.

# What is linked with the static libraries. `baton play` needs the compiler too.
set(compute_packages g++ "pkgconf | pkg-config" libfmt-dev libkissfft-dev)
set(interop_packages libgl-dev libegl-dev libglx-dev libopengl-dev)
set(app_packages libglfw3-dev libglm-dev libimgui-dev libstb-dev libpng-dev libjpeg-dev libexif-dev)
get_property(optional_packages GLOBAL PROPERTY BATON_OPTIONAL_PACKAGES)
list(APPEND app_packages ${optional_packages})
set(depends)
foreach(component IN LISTS baton_components)
  list(APPEND depends ${${component}_packages})
endforeach()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), ffmpeg, libgl1-mesa-dri")
if(baton_has_cuda) # The program runs without one, and toolkits often come from outside apt.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cuda-toolkit-${CUDAToolkit_VERSION_MAJOR}")
  if(NOT BATON_PORTABLE AND NOT CMAKE_CUDA_ARCHITECTURES)
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/package/warn.cmake)
    file(CONFIGURE OUTPUT ${CPACK_PRE_BUILD_SCRIPTS} CONTENT [[message(WARNING
      "This package lacks native code for most GPUs. Build with -DBATON_PORTABLE=ON to pass it on.")]])
  endif()
endif()

include(CPack)
