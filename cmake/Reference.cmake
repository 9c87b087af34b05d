# The target `reference`: Doxygen's pages for the headers that Install.cmake installs.
find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(reference COMMAND ${CMAKE_COMMAND} -E echo "Install doxygen, and run cmake again."
                              COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/reference)
file(GENERATE OUTPUT ${folder}/gather.cmake CONTENT "
  file(REMOVE_RECURSE include)
  foreach(header ${headers})
    configure_file(\"${PROJECT_SOURCE_DIR}/framework/baton/\${header}\" include/baton/\${header} COPYONLY)
  endforeach()")

# For .ci/headers, a word to a line. nvcc may be a script, whose place says nothing of the toolkit's.
get_property(nvcc GLOBAL PROPERTY BATON_NVCC)
set(includes "$<TARGET_PROPERTY:baton_compute,INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>")
file(GENERATE OUTPUT ${folder}/nvcc-command CONTENT "$<JOIN:${nvcc},\n>")
file(GENERATE OUTPUT ${folder}/toolkit-folders CONTENT "$<JOIN:${includes},\n>")

configure_file(cmake/Doxyfile.in ${folder}/Doxyfile @ONLY)
add_custom_target(reference
  COMMAND ${CMAKE_COMMAND} -P gather.cmake
  COMMAND Doxygen::doxygen Doxyfile
  WORKING_DIRECTORY ${folder}
  COMMENT "Writing ${folder}/html/index.html")
