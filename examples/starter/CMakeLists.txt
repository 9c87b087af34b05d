cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Unless they are optimised, kernels crawl on the CPU")
project(starter LANGUAGES CXX)

find_package(baton 1.0 REQUIRED)

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE baton::app)
baton_add_kernels(starter knot.cuh)
