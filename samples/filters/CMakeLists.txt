sample_library(filters)
