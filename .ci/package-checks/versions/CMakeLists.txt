# A program that uses baton::app. With OWN_FMT, it has that folder's fmt as a target of its own.
cmake_minimum_required(VERSION 3.22)
project(versions LANGUAGES CXX)

if(OWN_FMT)
  add_library(fmt INTERFACE)
  add_library(fmt::fmt ALIAS fmt)
  target_include_directories(fmt INTERFACE $<BUILD_INTERFACE:${OWN_FMT}/include>)
endif()
find_package(baton REQUIRED)
add_executable(round-trip main.cpp)
target_link_libraries(round-trip PRIVATE baton::app)
