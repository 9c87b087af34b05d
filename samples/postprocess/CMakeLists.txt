sample_library(postprocess)
baton_embed(sample_postprocess postprocess::shaders
  surroundings.glsl backdrop.vert backdrop.frag ball.vert ball.frag)
