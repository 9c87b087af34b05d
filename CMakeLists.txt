cmake_minimum_required(VERSION 3.25)
project(baton VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Compute with CUDA, draw with OpenGL")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(BATON_PROGRAMS "Build the samples, the baton program and the tests" ${PROJECT_IS_TOP_LEVEL})
option(BATON_WERROR "Treat compiler warnings as errors" OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${BATON_WERROR}>:-Werror>)

include(cmake/Toolkit.cmake)
include(cmake/BatonEmbed.cmake)
include(cmake/BatonKernels.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(framework)
if(BATON_PROGRAMS)
  enable_testing()
  add_subdirectory(samples)
  add_subdirectory(examples)
  add_subdirectory(tools)
  add_subdirectory(tests)
endif()
