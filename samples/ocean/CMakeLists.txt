sample_library(ocean)
baton_embed(sample_ocean ocean::shaders water.vert water.frag)
