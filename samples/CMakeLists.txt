add_subdirectory(nbody)
