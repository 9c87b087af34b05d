include_guard(GLOBAL)

# Appends to the variable `code` the C++ that puts FILE, and a final NUL, between the symbols
# SYMBOL and SYMBOL_end. The assembler reads the file, which is far quicker than a byte array.
function(_baton_append_file code symbol file)
  string(APPEND ${code}
    "asm(R\"baton(.pushsection .rodata\n.balign 16\n${symbol}:\n.incbin \"${file}\"\n"
    "${symbol}_end:\n.byte 0\n.popsection)baton\");\n"
    "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
  set(${code} "${${code}}" PARENT_SCOPE)
endfunction()

# baton_embed(TARGET NAMESPACE FILE...)
#
# Builds files, such as shaders, into TARGET. Its sources include "NAMESPACE.hpp" (with _ for ::)
# and find stars.vert as the baton::Source NAMESPACE::stars_vert; NAMESPACE::all lists them.
function(baton_embed target namespace)
  string(REPLACE "::" "_" stem ${namespace})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded)
  set(header "#pragma once\n#include <baton/core/source.hpp>\nnamespace ${namespace} {\n")
  set(source "#include \"${stem}.hpp\"\n")
  set(paths)
  set(addresses)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    set(symbol baton_file_${stem}_${identifier})
    _baton_append_file(source ${symbol} ${path})
    string(APPEND header "extern const ::baton::Source ${identifier};\n")
    string(APPEND source
      "const ::baton::Source ${namespace}::${identifier}{\"${name}\", ${symbol}, ${symbol}_end};\n")
    list(APPEND paths ${path})
    string(APPEND addresses "&${identifier}, ")
  endforeach()
  string(APPEND header "inline constexpr const ::baton::Source* all[]{${addresses}};\n}\n")
  file(GENERATE OUTPUT ${folder}/${stem}.hpp CONTENT "${header}")
  file(GENERATE OUTPUT ${folder}/${stem}.cpp CONTENT "${source}")
  set_source_files_properties(${folder}/${stem}.cpp TARGET_DIRECTORY ${target}
                              PROPERTIES OBJECT_DEPENDS "${paths}" COMPILE_OPTIONS -fno-lto
                                         SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${folder}/${stem}.cpp)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
