sample_library(splats)
