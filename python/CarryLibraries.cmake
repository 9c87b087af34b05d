# Copies the libraries that `module` needs into the wheel. Each gets a new name, or else it could
# stand in for another package's copy: an old libssl would break Python's own `ssl`.

# The GL driver and the window system must see the same X11 as we do.
set(of_the_system "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so"
                  "^lib(X11|xcb|GL|EGL|OpenGL|cuda)")
file(GET_RUNTIME_DEPENDENCIES MODULES ${module} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${of_the_system})

function(patch file)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(package $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/baton)
cmake_path(GET module FILENAME name)
set(files ${package}/${name})
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REPLACE ".so" "-baton.so" own_name ${name})
  file(COPY_FILE ${library} ${package}/${own_name})
  patch(${package}/${own_name} --set-soname ${own_name})
  list(APPEND files ${package}/${own_name})
  list(APPEND renames --replace-needed ${name} ${own_name})
endforeach()
foreach(file IN LISTS files)
  patch(${file} ${renames})
  # Unlike a RUNPATH, this leaves Python's own in force, by which conda's packages share a libstdc++.
  patch(${file} --force-rpath --set-rpath $ORIGIN)
endforeach()
