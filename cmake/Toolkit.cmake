# Finds the CUDA toolkit, settles BATON_CUDA, and finds the sources that suit it.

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

# baton_sources(VARIABLE FOLDER...): the folders' .cpp files that suit this build. Those in a cuda/
# folder or named *_cuda.cpp need the toolkit; those named *_nocuda.cpp stand in for them.
function(baton_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  if(baton_has_cuda)
    list(FILTER sources EXCLUDE REGEX "_nocuda\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)cuda/|_cuda\\.cpp$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# baton_folder_kernels(TARGET FOLDER... [NVCC_OPTIONS option...]): a module for each .cuh file in the
# folders, together with the .cu file of the same name, if there is one.
function(baton_folder_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" NVCC_OPTIONS)
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cuh OUTPUT_VARIABLE patterns)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  if(NOT baton_has_cuda)
    list(FILTER headers EXCLUDE REGEX "(^|/)cuda/")
  endif()
  foreach(header IN LISTS headers)
    cmake_path(REPLACE_EXTENSION header cu OUTPUT_VARIABLE tuned)
    file(GLOB tuned CONFIGURE_DEPENDS ${tuned})
    baton_add_kernels(${target} ${header} ${tuned} NVCC_OPTIONS ${arg_NVCC_OPTIONS})
  endforeach()
endfunction()

# _baton_add_runtime_source(TARGET FILE HEADER...): compiles a .cu file that calls the CUDA runtime,
# and links that statically, so that programs still start where there is no toolkit or driver.
function(_baton_add_runtime_source target file)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  cmake_path(GET file FILENAME name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  get_property(nvcc GLOBAL PROPERTY BATON_NVCC)
  _baton_architecture_flags(architectures "${nvcc}")
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${nvcc} ${architectures} -O2 -Xcompiler=-fPIC
            -Wno-deprecated-gpu-targets "$<$<BOOL:${BATON_WERROR}>:-Werror;all-warnings>"
            -I${CMAKE_CURRENT_SOURCE_DIR} -c ${file} -o ${object}
    DEPENDS ${file} ${ARGN}
    COMMENT "Compiling ${name} for CUDA"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${object})
  target_link_libraries(${target} PRIVATE CUDA::cudart_static)
endfunction()
