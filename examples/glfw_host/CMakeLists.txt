cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Unless they are optimised, kernels crawl on the CPU")
project(glfw_host LANGUAGES CXX)

find_package(glfw3 3.3 REQUIRED)
find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui) # Or your own copy's sources.

add_executable(glfw-host main.cpp)
target_link_libraries(glfw-host PRIVATE glfw GLEW::GLEW OpenGL::OpenGL PkgConfig::imgui)

find_package(baton 1.0 REQUIRED COMPONENTS interop)
target_link_libraries(glfw-host PRIVATE baton::interop baton::timing_panel)
baton_add_kernels(glfw-host galaxy.cuh)
