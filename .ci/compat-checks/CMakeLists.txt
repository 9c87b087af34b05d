# Code written for Baton 1.0, against the installed package. RELEASE is the folder of 1.0's sources.
# Precompiled headers and unity builds would hide an include that a public header has lost.
cmake_minimum_required(VERSION 3.25)
project(compat LANGUAGES CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# These come first, so that each sees only the targets that its own find_package gives.
foreach(example IN LISTS EXAMPLES)
  add_subdirectory(${RELEASE}/examples/${example} examples/${example})
endforeach()

find_package(baton 1.0 REQUIRED)
find_package(fmt REQUIRED)

set(baton_has_cuda ${baton_HAS_CUDA})
include(${RELEASE}/functions.cmake)
add_subdirectory(${RELEASE}/samples samples)
add_executable(run-sample run_sample.cpp)
target_link_libraries(run-sample PRIVATE samples)

foreach(component IN ITEMS interop app)
  add_executable(own-gl-${component} own_gl.cpp)
  target_link_libraries(own-gl-${component} PRIVATE baton::${component})
endforeach()

# A source for each header, which includes it alone and names what it declared.
add_library(headers OBJECT)
target_link_libraries(headers PRIVATE baton::app)
target_compile_options(headers PRIVATE -fsyntax-only)
file(STRINGS headers.txt lines REGEX "^[^#]")
if(NOT baton_HAS_CUDA)
  list(FILTER lines EXCLUDE REGEX "^cuda")
endif()
foreach(line IN LISTS lines)
  separate_arguments(names UNIX_COMMAND "${line}")
  list(POP_FRONT names header)
  set(source "#include <baton/${header}>\n")
  foreach(name IN LISTS names)
    if(name MATCHES "^BATON_")
      string(APPEND source "#ifndef ${name}\n#error ${name} is gone\n#endif\n")
    else()
      string(APPEND source "static_assert([] { using baton::${name}; return true; }());\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT headers/${header}.cpp CONTENT "${source}")
  target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/headers/${header}.cpp)
endforeach()
