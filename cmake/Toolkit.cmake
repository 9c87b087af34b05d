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
  # A toolkit refuses host compilers newer than itself, so only a trial shows that it is usable.
  set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/toolkit_trial.cu)
  file(WRITE ${trial} "__global__ void trial() {}\n")
  _baton_nvcc_command(baton_nvcc)
  execute_process(COMMAND ${baton_nvcc} -ptx ${trial} -o ${trial}.ptx
                  RESULT_VARIABLE failed ERROR_VARIABLE complaint OUTPUT_QUIET)
  if(NOT failed)
    set(baton_has_cuda ON)
  elseif(BATON_CUDA STREQUAL "AUTO")
    message(WARNING "nvcc does not work (CMAKE_CUDA_HOST_COMPILER may help):\n${complaint}")
  else()
    message(FATAL_ERROR "nvcc does not work (CMAKE_CUDA_HOST_COMPILER may help):\n${complaint}")
  endif()
endif()

if(baton_has_cuda)
  set_property(GLOBAL PROPERTY BATON_NVCC ${baton_nvcc})
  message(STATUS "Baton: CUDA ${CUDAToolkit_VERSION} and the CPU back end")
else()
  message(STATUS "Baton: the CPU back end alone; the GPU needs CUDA toolkit 12 or 13")
endif()
