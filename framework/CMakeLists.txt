# baton_library(NAME LAYERS folder... KERNELS folder...): the target baton::NAME, from folders of
# baton/ and of ../kernels/.
function(baton_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LAYERS;KERNELS")
  list(TRANSFORM arg_LAYERS PREPEND baton/)
  list(TRANSFORM arg_KERNELS PREPEND ${PROJECT_SOURCE_DIR}/kernels/)
  add_library(baton_${name} STATIC)
  add_library(baton::${name} ALIAS baton_${name})
  set_target_properties(baton_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(baton_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(baton_${name} PRIVATE fmt::fmt)
  baton_add_sources(baton_${name} ${arg_LAYERS})
  if(arg_KERNELS)
    baton_folder_kernels(baton_${name} ${arg_KERNELS})
  endif()
endfunction()

baton_library(compute LAYERS core launch cuda timing compute algorithms
                      KERNELS compute algorithms filters)
target_compile_features(baton_compute PUBLIC cxx_std_20)
target_include_directories(baton_compute PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(baton_compute PRIVATE
  OpenMP::OpenMP_CXX $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${CMAKE_DL_LIBS}
  $<LINK_ONLY:PkgConfig::baton_kissfft>)
set_source_files_properties(baton/algorithms/detail/fft/fft_cpu.cpp PROPERTIES
  COMPILE_OPTIONS "${baton_kissfft_CFLAGS};$<$<CONFIG:Release>:-O3>")
file(GLOB kernel_parts CONFIGURE_DEPENDS baton/kernel/*.hpp)
baton_embed(baton_compute baton::kernel_parts ${kernel_parts})
baton_embed(baton_compute baton::kernel_roots baton/kernel.hpp baton/play.hpp)
if(baton_nvcc_complaint)
  # For the notice at run time: its first error, in characters that need no quoting.
  string(REGEX MATCH "(#error |fatal +: )[^\n]*" cause "${baton_nvcc_complaint}")
  string(REGEX REPLACE "^#error (-- )?|^fatal +: |! The nvcc flag.*|[^-+.!A-Za-z0-9 ]" "" cause "${cause}")
  set_source_files_properties(baton/compute/detail/cuda/backend_nocuda.cpp PROPERTIES
    COMPILE_DEFINITIONS "BATON_NVCC_COMPLAINT=\"${cause}\"")
endif()
if(baton_has_cuda)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
  set_source_files_properties(baton/cuda/internal/toolkit.cpp PROPERTIES COMPILE_DEFINITIONS
    "BATON_TOOLKIT_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\";BATON_TOOLKIT_HEADERS=\"${toolkit_headers}\"")
  # Headers only: the driver is opened at run time.
  target_include_directories(baton_compute SYSTEM PUBLIC "$<BUILD_INTERFACE:${CUDAToolkit_INCLUDE_DIRS}>")
  target_link_libraries(baton_compute INTERFACE $<INSTALL_INTERFACE:CUDA::toolkit>)
  _baton_add_runtime_source(baton_compute ../kernels/algorithms/cub.cu ../kernels/algorithms/cub.hpp
    ../kernels/algorithms/reduce_input.hpp baton/algorithms/totals.hpp baton/kernel/portable.hpp)
endif()

if(NOT "interop" IN_LIST baton_components)
  return()
endif()
set_property(SOURCE ../kernels/draw/march.cuh ../kernels/draw/splats/tuned.cuh
             PROPERTY NVCC_OPTIONS --use_fast_math)
baton_library(interop LAYERS gl interop diagnostics draw KERNELS interop diagnostics draw)
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
target_link_libraries(baton_interop PUBLIC baton::compute PRIVATE $<BUILD_INTERFACE:baton_glad>)
# Baton opens these at run time. They are linked for programs that make GL calls of their own.
target_link_libraries(baton_interop PRIVATE OpenGL::OpenGL OpenGL::EGL OpenGL::GLX)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
baton_embed(baton_interop baton::shaders ${shaders})
find_file(BATON_FONT NAMES Inter-Regular.otf DejaVuSans.ttf
          PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/dejavu
          DOC "The font of titles and the overlay, which is built into programs")
if(BATON_FONT)
  baton_embed(baton_interop baton::fonts ${BATON_FONT})
endif()

# These are compiled by the program that links it, against that program's own ImGui.
add_library(baton_timing_panel INTERFACE)
add_library(baton::timing_panel ALIAS baton_timing_panel)
set_target_properties(baton_timing_panel PROPERTIES EXPORT_NAME timing_panel)
target_link_libraries(baton_timing_panel INTERFACE baton::interop)
foreach(file IN ITEMS timing_panel.cpp widgets.cpp)
  target_sources(baton_timing_panel INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/baton/app/${file}>
    $<INSTALL_INTERFACE:share/baton/${file}>)
endforeach()

if(NOT "app" IN_LIST baton_components)
  return()
endif()
find_package(CLI11 REQUIRED)
if(NOT BATON_FONT)
  message(FATAL_ERROR "baton::app needs a font: install fonts-inter, or name one in BATON_FONT")
endif()
baton_library(app LAYERS io app KERNELS io app)
# A program may have an ImGui of its own, or compile the timing panel itself. So what leads to ImGui
# stays out of the object that holds the window and the viewer.
file(GLOB_RECURSE with_imgui CONFIGURE_DEPENDS baton/app/detail/frame_loop/*.cpp
     baton/app/detail/overlay/*.cpp baton/app/chain_*.cpp baton/app/raster_figures.cpp
     baton/app/run.cpp baton/app/sample.cpp)
set_property(SOURCE ${with_imgui} PROPERTY UNITY_GROUP with_imgui)
set_property(SOURCE baton/app/timing_panel.cpp baton/app/widgets.cpp PROPERTY UNITY_GROUP panel)
target_link_libraries(baton_app
  PUBLIC baton::interop glm::glm baton::imgui glfw
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> JPEG::JPEG PNG::PNG PkgConfig::baton_exif
          $<BUILD_INTERFACE:baton_glad>)
include(${PROJECT_SOURCE_DIR}/cmake/AppLibraries.cmake)
