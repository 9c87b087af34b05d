# cmake -P GladRename.cmake FOLDER: makes the symbols of the loader in FOLDER private. Hiding them
# is not enough in a static library, where they would still clash with those of a program's own glad.
set(folder ${CMAKE_ARGV3})

function(rename_symbols from to)
  file(READ ${folder}/${from} code)
  string(REGEX REPLACE "(glad_gl|GLAD_GL_|gladLoad)" "baton_\\1" code "${code}")
  file(WRITE ${folder}/${to} "${ARGV2}${code}")
endfunction()

rename_symbols(src/gl.c gl.cpp "")
rename_symbols(include/glad/gl.h include/glad/gl.h
               "#define GLAD_API_CALL __attribute__((visibility(\"hidden\"))) extern\n")
