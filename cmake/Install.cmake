# The install rules: a package for find_package(baton), which can be moved to another prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/baton)

# The public headers, less those of the components and the back end that this build lacks.
set(header_list ${PROJECT_SOURCE_DIR}/framework/public-headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header_list})
file(STRINGS ${header_list} headers)
if(NOT baton_has_cuda)
  list(FILTER headers EXCLUDE REGEX "(^|/)cuda[/.]")
endif()
if(NOT "interop" IN_LIST baton_components)
  list(FILTER headers EXCLUDE REGEX "^(gl|interop|diagnostics|draw|io|app)[/.]")
elseif(NOT "app" IN_LIST baton_components)
  list(FILTER headers EXCLUDE REGEX "^(io|app)[/.]")
  list(APPEND headers app/timing_panel.hpp app/widgets.hpp)
endif()
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES framework/baton/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/baton/${folder})
endforeach()

foreach(component IN LISTS baton_components)
  install(TARGETS baton_${component} EXPORT baton-${component}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT baton-${component} NAMESPACE baton:: DESTINATION ${package_folder})
endforeach()

if("interop" IN_LIST baton_components)
  install(TARGETS baton_timing_panel EXPORT baton-interop)
  install(FILES framework/baton/app/timing_panel.cpp framework/baton/app/widgets.cpp
          DESTINATION share/baton)
endif()
foreach(target IN ITEMS baton_exr baton_no_exr baton_serve baton_no_serve baton_nifti
                        baton_no_nifti baton_nrrd baton_no_nrrd
                        baton_webp baton_no_webp baton_zstd baton_no_zstd baton_zip baton_no_zip)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT baton-app)
  endif()
endforeach()
if(BATON_PROGRAMS)
  install(TARGETS baton)
endif()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/baton-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
set(baton_toolkit_version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})

# A program must link the static libraries with the versions of these that they were compiled for.
set(libraries fmt libjpeg libpng ImGui OpenEXR libwebsockets)
set(targets fmt::fmt JPEG::JPEG PNG::PNG baton::imgui PkgConfig::baton_openexr
            PkgConfig::baton_websockets)
set(baton_built_with "")
foreach(library target IN ZIP_LISTS libraries targets)
  if(TARGET ${target})
    _baton_abi_version(version ${library} ${target})
    string(APPEND baton_built_with "  set(_baton_built_with_${library} \"${version}\")\n")
  endif()
endforeach()
configure_file(cmake/baton-config.cmake.in package/baton-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/baton-config.cmake
              ${PROJECT_BINARY_DIR}/package/baton-config-version.cmake
              cmake/BatonDependencies.cmake cmake/BatonEmbed.cmake cmake/BatonKernels.cmake
        DESTINATION ${package_folder})
