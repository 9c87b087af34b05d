cmake_minimum_required(VERSION 3.22)
project(scalar_products LANGUAGES CXX)

find_package(baton 1.0 REQUIRED COMPONENTS compute)

add_executable(scalar-products main.cpp)
target_link_libraries(scalar-products PRIVATE baton::compute)
baton_add_kernels(scalar-products products.cuh products.cu)
