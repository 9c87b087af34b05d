sample_library(fluid)
