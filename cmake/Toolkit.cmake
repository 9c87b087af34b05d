# Finds the CUDA toolkit, and settles BATON_CUDA.

set(BATON_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO if there is a toolkit")
set_property(CACHE BATON_CUDA PROPERTY STRINGS AUTO ON OFF)

if(BATON_CUDA STREQUAL "AUTO")
  _baton_find_toolkit(12 QUIET)
elseif(BATON_CUDA)
  _baton_find_toolkit(12 REQUIRED)
endif()

set(baton_has_cuda OFF)
if(BATON_CUDA AND CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
  _baton_nvcc_command(baton_nvcc baton_nvcc_complaint)
  if(NOT baton_nvcc_complaint)
    set(baton_has_cuda ON)
  elseif(BATON_CUDA STREQUAL "AUTO")
    message(WARNING "${baton_nvcc_complaint}\nCMAKE_CUDA_HOST_COMPILER may help.")
  else()
    message(FATAL_ERROR "${baton_nvcc_complaint}\nCMAKE_CUDA_HOST_COMPILER may help.")
  endif()
endif()

if(baton_has_cuda)
  set_property(GLOBAL PROPERTY BATON_NVCC ${baton_nvcc})
  message(STATUS "Baton: CUDA ${CUDAToolkit_VERSION} and the CPU back end")
else()
  message(STATUS "Baton: the CPU back end alone; the GPU needs CUDA toolkit 12 or 13")
endif()
