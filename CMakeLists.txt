cmake_minimum_required(VERSION 3.25)

set(baton_version 1.0.0)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(baton VERSION ${baton_version} LANGUAGES CXX
          DESCRIPTION "Compute with CUDA, draw with OpenGL")
else()
  project(baton LANGUAGES CXX) # A parent with no version of its own would be given ours.
  set(PROJECT_VERSION ${baton_version})
endif()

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
option(BATON_INSTALL "Have install rules" ${PROJECT_IS_TOP_LEVEL})
option(BATON_WERROR "Treat compiler warnings as errors" OFF)
option(BATON_UNITY "Build quicker, with unity files and precompiled headers" ON)
set(BATON_COMPONENTS app CACHE STRING "compute, interop or app; each brings those before it")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${BATON_WERROR}>:-Werror>)
# -O3 costs a fifth more time to compile, and only the loops of kernels gain by it. They keep it.
add_compile_options($<$<CONFIG:Release>:-O2>)

include(cmake/BatonDependencies.cmake)
include(cmake/BatonKernels.cmake)
include(cmake/Toolkit.cmake)
include(cmake/Sources.cmake)
if(NOT PROJECT_IS_TOP_LEVEL) # As find_package would set them.
  set(baton_VERSION ${baton_version} CACHE INTERNAL "")
  set(baton_HAS_CUDA ${baton_has_cuda} CACHE INTERNAL "")
endif()

_baton_components(baton_components ${BATON_COMPONENTS})
if(NOT baton_components OR (BATON_PROGRAMS AND NOT "app" IN_LIST baton_components))
  message(FATAL_ERROR "BATON_COMPONENTS is \"${BATON_COMPONENTS}\". It takes compute, interop or "
                      "app, and must have app unless BATON_PROGRAMS is off.")
endif()
foreach(component IN LISTS baton_components)
  _baton_find_dependencies(${component} missing)
  if(missing)
    message(FATAL_ERROR "${missing}")
  endif()
endforeach()
find_package(nlohmann_json REQUIRED)

if(BATON_PROGRAMS OR BATON_INSTALL)
  add_subdirectory(framework)
else()
  add_subdirectory(framework EXCLUDE_FROM_ALL) # Only what the parent links is built.
endif()
if(BATON_PROGRAMS)
  enable_testing()
  add_subdirectory(samples)
  add_subdirectory(examples)
  add_subdirectory(tools)
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
if(BATON_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packaging.cmake)
    include(cmake/Reference.cmake)
  endif()
endif()
