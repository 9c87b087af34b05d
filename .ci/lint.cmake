# Makes Baton's build list a compile command for every source in the project, for clang-tidy.

function(lint_targets_in folder variable)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(folders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    lint_targets_in(${inner} more)
    list(APPEND targets ${more})
  endforeach()
  set(${variable} ${targets} PARENT_SCOPE)
endfunction()

function(prepare_for_lint)
  # Parsing these again for each source would be a third of the linter's time.
  set(standard algorithm array atomic chrono cmath deque filesystem functional map memory mutex
               optional random ranges set span sstream string thread vector)
  list(TRANSFORM standard REPLACE ".+" "<\\0>")
  lint_targets_in(${PROJECT_SOURCE_DIR} targets)
  list(FILTER targets INCLUDE REGEX "^(baton_(compute|interop|app|python)|sample_.*|baton|baton-tests)$")
  foreach(target IN LISTS targets)
    target_precompile_headers(${target} PRIVATE ${standard})
  endforeach()
  target_precompile_headers(baton-tests PRIVATE <gmock/gmock.h>)

  # The sources that only other builds have.
  file(GLOB_RECURSE others .ci/*.cpp examples/*_host/*.cpp examples/heat/*.cpp framework/*_nocuda.cpp
       samples/*_nocuda.cpp tools/*_nocuda.cpp python/*_nocuda.cpp)
  add_library(other_sources OBJECT ${others})
  find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets)
  find_package(SDL2 REQUIRED)
  target_include_directories(other_sources PRIVATE . tools)
  target_link_libraries(other_sources PRIVATE samples fmt::fmt Qt6::OpenGLWidgets SDL2::SDL2)
endfunction()

cmake_language(DEFER CALL prepare_for_lint)
