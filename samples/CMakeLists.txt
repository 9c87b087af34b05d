add_library(samples INTERFACE)
target_include_directories(samples INTERFACE .)

foreach(name IN ITEMS wave nbody particles filters fluid ocean postprocess volume isosurface)
  add_subdirectory(${name})
  target_link_libraries(samples INTERFACE sample_${name})
endforeach()
