sample_library(particles)
baton_embed(sample_particles particles::shaders spheres/box.vert spheres/box.frag)
