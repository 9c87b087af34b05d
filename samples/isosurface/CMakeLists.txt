sample_library(isosurface)
baton_embed(sample_isosurface isosurface::shaders surface.vert surface.frag)
