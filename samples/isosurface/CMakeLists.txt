sample_library(isosurface NVCC_OPTIONS --use_fast_math)
baton_embed(sample_isosurface isosurface::shaders surface.vert surface.frag)
