sample_library(nbody)
