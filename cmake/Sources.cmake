# Finds the sources that suit this build, and adds them to targets.

# baton_find_files(VARIABLE EXTENSION FOLDER...): the files in and below the folders. Those in a
# cuda/ folder or named *_cuda need the toolkit; those named *_nocuda stand in for them.
function(baton_find_files variable extension)
  list(TRANSFORM ARGN APPEND /*.${extension} OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  set(stand_ins ${found})
  list(FILTER stand_ins INCLUDE REGEX "_nocuda\\.")
  list(FILTER found EXCLUDE REGEX "_nocuda\\.")
  if(NOT baton_has_cuda)
    list(FILTER found EXCLUDE REGEX "(^|/)cuda/|_cuda\\.")
    list(APPEND found ${stand_ins})
  endif()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# baton_add_sources(TARGET FOLDER...): the .cpp files in and below the folders. With BATON_UNITY,
# those of each FOLDER are compiled as one file, so their file-local names must differ. A FOLDER
# within an earlier one is a file of its own.
function(baton_add_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BATON_UNITY} UNITY_BUILD_MODE GROUP)
  if(fmt_VERSION VERSION_LESS 9) # Its format.h fails in a file that has formatted already.
    set_property(TARGET ${target} PROPERTY UNITY_BUILD_CODE_BEFORE_INCLUDE "#include <fmt/format.h>")
  endif()
  foreach(folder IN LISTS ARGN)
    baton_find_files(sources cpp ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_property(SOURCE ${sources} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# baton_folder_kernels(TARGET FOLDER...): a module for each .cuh file in and below the folders,
# together with the .cu file of the same name, if there is one. A program loads only those it uses.
# A header may have the property NVCC_OPTIONS.
function(baton_folder_kernels target)
  baton_find_files(headers cuh ${ARGN})
  list(REMOVE_DUPLICATES headers)
  foreach(header IN LISTS headers)
    cmake_path(REPLACE_EXTENSION header cu OUTPUT_VARIABLE tuned)
    file(GLOB tuned CONFIGURE_DEPENDS ${tuned})
    get_property(options SOURCE ${header} PROPERTY NVCC_OPTIONS)
    baton_add_kernels(${target} ${header} ${tuned} NVCC_OPTIONS ${options})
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
            -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/framework -c ${file} -o ${object}
    DEPENDS ${file} ${ARGN}
    COMMENT "Compiling ${name} for CUDA"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${object})
  target_link_libraries(${target} PRIVATE CUDA::cudart_static)
endfunction()
