sample_library(fluid NVCC_OPTIONS --use_fast_math)
