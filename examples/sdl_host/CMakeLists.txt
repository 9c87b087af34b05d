cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Unless they are optimised, kernels crawl on the CPU")
project(sdl_host LANGUAGES CXX)

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(SDL2 REQUIRED)

add_executable(sdl-host main.cpp)
target_link_libraries(sdl-host PRIVATE OpenGL::OpenGL SDL2::SDL2)

find_package(baton 1.0 REQUIRED COMPONENTS interop)
target_link_libraries(sdl-host PRIVATE baton::interop)
baton_add_kernels(sdl-host silk.cuh)
