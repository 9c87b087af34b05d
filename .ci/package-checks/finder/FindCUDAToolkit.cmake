# Fails as Debian 12's does with a recent toolkit, whichever CMake runs the check.
if(CMAKE_MINIMUM_REQUIRED_VERSION VERSION_GREATER_EQUAL 3.25)
  message(FATAL_ERROR "CMake 3.25.1 would now fail, for want of CUDA::nvToolsExt")
endif()
include(${CMAKE_ROOT}/Modules/FindCUDAToolkit.cmake)
