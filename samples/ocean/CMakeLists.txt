sample_library(ocean NVCC_OPTIONS --use_fast_math)
baton_embed(sample_ocean ocean::shaders water.vert water.frag)
