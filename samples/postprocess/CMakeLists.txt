# Exact roots, so that an empty chain returns its pixels.
sample_library(postprocess NVCC_OPTIONS --use_fast_math --prec-sqrt=true)
baton_embed(sample_postprocess postprocess::shaders surroundings.glsl backdrop.glsl ball.vert ball.frag)
