# sample_library(NAME [NVCC_OPTIONS option...])
# The target sample_NAME, from this folder's sources and kernels.
function(sample_library name)
  add_library(sample_${name} STATIC)
  baton_add_sources(sample_${name} .)
  target_include_directories(sample_${name} PUBLIC ..)
  target_link_libraries(sample_${name} PUBLIC baton::app PRIVATE fmt::fmt)
  baton_find_files(headers cuh .)
  baton_find_files(tuned cu .)
  if(headers)
    baton_add_kernels(sample_${name} ${headers} ${tuned} ${ARGN})
  endif()
endfunction()

# The headers that every sample and tool starts with, compiled once.
if(BATON_UNITY)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(precompiled_app OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(precompiled_app PRIVATE baton::app fmt::fmt)
  target_precompile_headers(precompiled_app PRIVATE <baton/app.hpp> <algorithm> <fmt/format.h>)
endif()

add_library(samples INTERFACE)
target_include_directories(samples INTERFACE .)

foreach(name IN ITEMS wave nbody splats particles filters fluid ocean postprocess volume isosurface
                      lessons)
  add_subdirectory(${name})
  target_link_libraries(samples INTERFACE sample_${name})
  if(BATON_UNITY AND NOT name STREQUAL "wave") # It is built as the README shows.
    target_precompile_headers(sample_${name} REUSE_FROM precompiled_app)
  endif()
endforeach()
