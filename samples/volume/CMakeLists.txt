sample_library(volume)
baton_embed(sample_volume volume::shaders slice.vert slice.frag)
