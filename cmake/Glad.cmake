# The target baton_glad: <glad/gl.h>, for Baton's own sources. Its loader is built into
# baton::interop.

find_program(BATON_GLAD glad DOC "The generator of glad 2, the GL loader")
if(BATON_GLAD)
  # glad 1 has the same name, and only its options tell it apart.
  execute_process(COMMAND ${BATON_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()
if(NOT glad_help MATCHES "--merge")
  unset(BATON_GLAD CACHE)
  message(FATAL_ERROR "baton::interop needs glad 2 to generate its GL loader. Install python3-glad "
                      "(but not Ubuntu 22.04's), or run `pip install glad2`; if the program is not on "
                      "PATH, name it in BATON_GLAD.")
endif()

set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/gl.cpp ${glad_folder}/include/glad/gl.h
  # A host's context may have the compatibility profile, whose state Baton must save and restore.
  COMMAND ${BATON_GLAD} --api gl:compatibility=4.5 --extensions GL_NVX_gpu_memory_info
          --reproducible --quiet --out-path ${glad_folder} c
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_DIR}/GladRename.cmake ${glad_folder}
  DEPENDS ${BATON_GLAD} ${CMAKE_CURRENT_LIST_DIR}/GladRename.cmake
  COMMENT "Generating the GL loader"
  VERBATIM)
add_custom_target(baton_glad_files DEPENDS ${glad_folder}/gl.cpp)
set_source_files_properties(${glad_folder}/gl.cpp PROPERTIES COMPILE_OPTIONS "-w;-O1")
target_sources(baton_interop PRIVATE ${glad_folder}/gl.cpp)

add_library(baton_glad INTERFACE)
add_dependencies(baton_glad baton_glad_files)
target_include_directories(baton_glad SYSTEM INTERFACE ${glad_folder}/include)
