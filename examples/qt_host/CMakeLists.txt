cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Unless they are optimised, kernels crawl on the CPU")
project(qt_host LANGUAGES CXX)

find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets)

add_executable(qt-host main.cpp)
target_link_libraries(qt-host PRIVATE Qt6::OpenGLWidgets)

find_package(baton 1.0 REQUIRED COMPONENTS interop)
target_link_libraries(qt-host PRIVATE baton::interop)
baton_add_kernels(qt-host ripples.cuh)
