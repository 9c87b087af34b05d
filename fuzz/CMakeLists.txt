# Within Baton's build the targets are only listed, for clang-tidy and editors to find. Configured
# by itself, as ./run here does, this folder builds each from the few sources that it needs.
cmake_minimum_required(VERSION 3.22)

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  add_library(fuzz-targets OBJECT EXCLUDE_FROM_ALL)
  baton_add_sources(fuzz-targets .)
  set_target_properties(fuzz-targets PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(fuzz-targets PRIVATE samples)
  return()
endif()

project(baton_fuzz LANGUAGES CXX)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libwebp libzip libzstd zlib)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers})
add_link_options(${sanitizers})
include_directories(../framework ../samples)

set(baton ../framework/baton)
file(GLOB_RECURSE body_files CONFIGURE_DEPENDS ../samples/nbody/files/*.cpp)
file(GLOB splat_files CONFIGURE_DEPENDS ${baton}/io/splats.cpp ${baton}/io/detail/splats/*.cpp)
list(FILTER splat_files EXCLUDE REGEX "/no_[a-z]+\\.cpp$")
add_library(readers STATIC
  ${baton}/core/error.cpp ${baton}/core/files.cpp ${baton}/core/log.cpp ${baton}/core/process.cpp
  ${baton}/core/system.cpp ${baton}/core/text.cpp ${baton}/core/type_name.cpp
  ${baton}/algorithms/filters/filter.cpp ${baton}/algorithms/filters/notation.cpp
  ${baton}/app/chain_input.cpp ${baton}/app/settings.cpp
  ${baton}/app/input.cpp ${baton}/app/input_collector.cpp
  ${baton}/app/detail/serve/messages.cpp ${baton}/app/detail/serve/remote_input.cpp
  ${baton}/cuda/program.cpp ${baton}/launch/arguments.cpp
  ${baton}/io/file_kind.cpp ${baton}/io/detail/video/video_check.cpp
  ${baton}/io/detail/mesh/ply_file.cpp ${baton}/io/detail/mesh/word_reader.cpp ${splat_files}
  ${body_files} ../samples/nbody/bodies.cpp ../samples/volume/transfer.cpp)
# What no target calls is dropped, and with it the need for the rest of Baton.
target_compile_options(readers PRIVATE -ffunction-sections)
target_link_libraries(readers PUBLIC fmt::fmt PkgConfig::codecs ${CMAKE_DL_LIBS}
                                     -Wl,--gc-sections,-z,start-stop-gc)

file(GLOB targets CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE readers)
endforeach()
