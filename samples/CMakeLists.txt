add_subdirectory(nbody)
add_subdirectory(wave)

add_library(samples INTERFACE)
target_include_directories(samples INTERFACE .)
target_link_libraries(samples INTERFACE sample_nbody sample_wave)
