sample_library(volume NVCC_OPTIONS --use_fast_math)
baton_embed(sample_volume volume::shaders slice.vert slice.frag)
