find_package(GTest REQUIRED)

set(BATON_TEST_FOLDERS "" CACHE STRING "The folders of tests/ to build; left empty, all of them")
set(folders ${BATON_TEST_FOLDERS})
if(NOT folders)
  # A unity group for each layer and each sample.
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} framework/* samples/*)
  list(FILTER folders EXCLUDE REGEX "\\.")
  list(PREPEND folders support framework samples tools examples docs compat)
endif()

add_executable(baton-tests)
baton_add_sources(baton-tests ${folders})
if(BATON_UNITY)
  target_precompile_headers(baton-tests PRIVATE <gmock/gmock.h> <baton/app.hpp> <algorithm>)
endif()
target_include_directories(baton-tests PRIVATE . ${PROJECT_SOURCE_DIR})
target_link_libraries(baton-tests PRIVATE
  samples baton::app baton_glad fmt::fmt nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
if(baton_has_serve)
  target_compile_definitions(baton-tests PRIVATE BATON_HAS_SERVE)
endif()
baton_folder_kernels(baton-tests ${folders})
file(GLOB play_examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/play/*.cu)
baton_embed(baton-tests baton::play_files ${play_examples} docs/rings.cu)
baton_embed(baton-tests baton::play_checks tools/play/shader_style.cu)
if(baton_has_cuda AND "docs" IN_LIST folders)
  _baton_add_runtime_source(baton-tests docs/escape_time.cu docs/escape_time.hpp)
endif()
set_source_files_properties(framework/interop/per_thread_test_cuda.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_API_PER_THREAD_DEFAULT_STREAM
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
# Tests take longer to compile than to run.
target_compile_options(baton-tests PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS BATON_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_dependencies(baton-tests baton scalar-products starter)
add_test(NAME baton-tests COMMAND baton-tests)
