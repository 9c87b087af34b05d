# The install rules: a package for find_package(baton), which can be moved to another prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/baton)

# The public headers. They are installed with whatever they include.
set(compute_headers
  compute.hpp kernel.hpp play.hpp algorithms.hpp algorithms/fft.hpp algorithms/filters.hpp
  core/files.hpp core/log.hpp core/names.hpp core/system.hpp core/text.hpp
  launch/describe.hpp timing/json.hpp)
if(baton_has_cuda)
  list(APPEND compute_headers cuda.hpp cuda/graphics.hpp)
endif()
set(interop_headers
  interop.hpp draw.hpp app/timing_panel.hpp app/widgets.hpp diagnostics/doctor.hpp
  diagnostics/profile/compare.hpp diagnostics/profile/plan.hpp diagnostics/profile/profiler.hpp)
set(app_headers
  app.hpp app/chain_editor.hpp app/chain_input.hpp app/progress.hpp app/raster_figures.hpp
  app/viewer.hpp app/volume_input.hpp app/window.hpp
  io/photo.hpp io/picture.hpp io/ply.hpp io/video.hpp)

set(headers)
foreach(component IN LISTS baton_components)
  install(TARGETS baton_${component} EXPORT baton-${component}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT baton-${component} NAMESPACE baton:: DESTINATION ${package_folder})
  list(APPEND headers ${${component}_headers})
endforeach()
install(CODE "
  include(\"${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake\")
  baton_install_headers(\"${PROJECT_SOURCE_DIR}/framework\" \"${CMAKE_INSTALL_INCLUDEDIR}\" ${headers})")

if("interop" IN_LIST baton_components)
  install(TARGETS baton_timing_panel EXPORT baton-interop)
  install(FILES framework/baton/app/timing_panel.cpp framework/baton/app/widgets.cpp
          DESTINATION share/baton)
endif()
if(BATON_PROGRAMS)
  install(TARGETS baton)
endif()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/baton-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
set(baton_toolkit_version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})
configure_file(cmake/baton-config.cmake.in package/baton-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/baton-config.cmake
              ${PROJECT_BINARY_DIR}/package/baton-config-version.cmake
              cmake/BatonDependencies.cmake cmake/BatonEmbed.cmake cmake/BatonKernels.cmake
        DESTINATION ${package_folder})
