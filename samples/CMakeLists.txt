# sample_library(NAME [NVCC_OPTIONS option...])
# The target sample_NAME, from this folder's sources and kernels.
function(sample_library name)
  add_library(sample_${name} STATIC)
  baton_add_sources(sample_${name} .)
  target_include_directories(sample_${name} PUBLIC ..)
  target_link_libraries(sample_${name} PUBLIC baton::app PRIVATE fmt::fmt)
  baton_folder_kernels(sample_${name} . ${ARGN})
endfunction()

add_library(samples INTERFACE)
target_include_directories(samples INTERFACE .)

foreach(name IN ITEMS wave nbody particles filters fluid ocean postprocess volume isosurface)
  add_subdirectory(${name})
  target_link_libraries(samples INTERFACE sample_${name})
endforeach()
