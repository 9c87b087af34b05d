cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The driver compiles it again for a newer GPU")
project(heat LANGUAGES CXX CUDA)

add_executable(heat main.cpp plate.cu)
# Otherwise it would inherit Baton's C++20, which CMake before 3.25.2 cannot ask of nvcc.
set_target_properties(heat PROPERTIES CUDA_STANDARD 17)

find_package(baton 1.0 REQUIRED)
target_link_libraries(heat PRIVATE baton::app)
