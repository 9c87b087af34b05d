sample_library(nbody)

# HDF5 is opened at run time, so the build takes only its header and the name of its library.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_search_module(baton_hdf5 QUIET hdf5-serial>=1.10 hdf5>=1.10)
endif()
set(library ${baton_hdf5_LINK_LIBRARIES})
list(FILTER library INCLUDE REGEX "libhdf5[^/]*\\.so$")
if(baton_hdf5_FOUND AND library)
  list(GET library 0 library)
  file(REAL_PATH ${library} library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" library ${library}) # Survives an update.
  target_include_directories(sample_nbody SYSTEM PRIVATE ${baton_hdf5_INCLUDE_DIRS})
  set_property(SOURCE files/hdf5.cpp PROPERTY COMPILE_DEFINITIONS BATON_HDF5_LIBRARY="${library}")
  set_property(GLOBAL APPEND PROPERTY BATON_OPTIONAL_PACKAGES libhdf5-dev)
else()
  message(STATUS "Baton will not read or write HDF5 snapshots: that needs libhdf5-dev")
endif()
