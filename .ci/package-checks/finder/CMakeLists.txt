# What find_package(baton) takes and refuses, on a machine without GLFW.
cmake_minimum_required(VERSION 3.25)
project(finder LANGUAGES CXX)
set(CMAKE_DISABLE_FIND_PACKAGE_glfw3 ON)
set(CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR})

# expect_refusal(REASON ARGUMENT...): REASON is a part of the package's message, if it gives one.
function(expect_refusal reason)
  find_package(baton ${ARGN} QUIET)
  if(baton_FOUND OR NOT "${baton_NOT_FOUND_MESSAGE}" MATCHES "${reason}")
    message(FATAL_ERROR "find_package(baton ${ARGN}): ${baton_FOUND}, ${baton_NOT_FOUND_MESSAGE}")
  endif()
endfunction()

find_package(baton REQUIRED COMPONENTS compute)
if(TARGET baton::interop OR TARGET OpenGL::EGL OR DEFINED missing OR DEFINED fmt_FOUND)
  message(FATAL_ERROR "The component compute brought more than itself")
endif()

set(major ${baton_VERSION_MAJOR})
math(EXPR next_major "${major} + 1")
math(EXPR next_minor "${baton_VERSION_MINOR} + 1")
find_package(baton ${major}.${baton_VERSION_MINOR} REQUIRED COMPONENTS interop
             OPTIONAL_COMPONENTS app)
if(NOT TARGET baton::timing_panel OR baton_app_FOUND OR NOT baton_interop_FOUND)
  message(FATAL_ERROR "The component interop should be there, and app should not")
endif()

expect_refusal("^$" ${next_major} COMPONENTS compute)
expect_refusal("^$" ${major}.${next_minor} COMPONENTS compute)
expect_refusal("^$" 0.0 COMPONENTS compute)
expect_refusal("baton::app needs .*glfw3")
expect_refusal("no component \"ap\"; it has compute, interop, app" COMPONENTS ap)
