add_library(sample_wave STATIC wave.cpp)
target_link_libraries(sample_wave PUBLIC baton::app)
baton_add_kernels(sample_wave wave.cuh)
