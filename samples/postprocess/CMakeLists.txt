baton_sources(sources .)
add_library(sample_postprocess STATIC ${sources})
target_include_directories(sample_postprocess PUBLIC ..)
target_link_libraries(sample_postprocess PUBLIC baton::app PRIVATE sample_filters)
baton_folder_kernels(sample_postprocess .)
baton_embed(sample_postprocess postprocess::shaders
  surroundings.glsl backdrop.vert backdrop.frag ball.vert ball.frag)
