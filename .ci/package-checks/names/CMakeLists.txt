# Kernels whose names are taken: by the C library, and by another module.
cmake_minimum_required(VERSION 3.22)
project(names LANGUAGES CXX)
find_package(baton REQUIRED COMPONENTS compute)

foreach(program IN ITEMS alone twins)
  add_executable(${program} main.cpp)
  target_link_libraries(${program} PRIVATE baton::compute)
  baton_add_kernels(${program} first.cuh)
endforeach()
baton_add_kernels(twins second.cuh)
