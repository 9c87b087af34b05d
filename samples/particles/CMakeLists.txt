sample_library(particles)
baton_embed(sample_particles particles::shaders box.vert box.frag)
