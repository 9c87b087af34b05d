add_executable(scalar-products main.cpp)
target_link_libraries(scalar-products PRIVATE baton::compute)
baton_add_kernels(scalar-products products.cuh products.cu)
