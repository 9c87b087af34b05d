baton_sources(sources . files)
add_library(sample_nbody STATIC ${sources})
target_include_directories(sample_nbody PUBLIC ..)
target_link_libraries(sample_nbody PUBLIC baton::compute PRIVATE fmt::fmt)
