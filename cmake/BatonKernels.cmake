include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/BatonEmbed.cmake)

# How to start the nvcc of the toolkit that was found, and its complaint if it does not work. It
# refuses host compilers newer than itself, so unless one is named, older ones are tried in turn.
function(_baton_nvcc_command variable complaint)
  set(trial ${CMAKE_BINARY_DIR}/CMakeFiles/baton_toolkit_trial.cu)
  file(WRITE ${trial} "__global__ void trial() {}\n")
  set(nvcc ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20)
  set(others g++-15 g++-14 g++-13 g++-12 g++-11)
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND nvcc -ccbin ${CMAKE_CUDA_HOST_COMPILER})
    set(others)
  endif()

  execute_process(COMMAND ${nvcc} -ptx ${trial} -o ${trial}.ptx
                  RESULT_VARIABLE failed ERROR_VARIABLE said OUTPUT_QUIET)
  foreach(other IN LISTS others)
    if(failed)
      execute_process(COMMAND ${nvcc} -ccbin ${other} -ptx ${trial} -o ${trial}.ptx
                      RESULT_VARIABLE failed ERROR_QUIET OUTPUT_QUIET)
      if(NOT failed)
        list(APPEND nvcc -ccbin ${other})
      endif()
    endif()
  endforeach()

  set(${variable} ${nvcc} PARENT_SCOPE)
  set(${complaint} "" PARENT_SCOPE)
  if(failed)
    set(${complaint} "nvcc failed: ${said}" PARENT_SCOPE)
  endif()
endfunction()

# nvcc's flags for the GPUs to serve. By default: native code for the H100 and for the GPUs in this
# machine, and PTX for the oldest that the toolkit knows, which the driver compiles for any other.
# With BATON_PORTABLE, native code for 7.5 and later, which runs on drivers older than the toolkit.
function(_baton_architecture_flags variable nvcc)
  get_property(flags GLOBAL PROPERTY BATON_ARCHITECTURE_FLAGS)
  if(flags)
    set(${variable} ${flags} PARENT_SCOPE)
    return()
  endif()

  set(wanted ${CMAKE_CUDA_ARCHITECTURES})
  if(NOT wanted)
    execute_process(COMMAND ${nvcc} --list-gpu-arch OUTPUT_VARIABLE listing)
    string(REGEX MATCHALL "[0-9]+" known "${listing}")
    list(SORT known COMPARE NATURAL)
    list(GET known 0 oldest)
    set(wanted ${oldest}-virtual 90-real 90-virtual)
    if(BATON_PORTABLE) # Code for X.0 runs on all of X. That for 8.6 has twice the float rate there.
      set(wanted ${known})
      list(FILTER wanted INCLUDE REGEX "^(75|86|[89]0|1[0-9]0)$")
      list(GET wanted -1 newest)
      list(TRANSFORM wanted APPEND -real)
      list(APPEND wanted ${oldest}-virtual ${newest}-virtual)
    endif()
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE listing ERROR_QUIET TIMEOUT 10)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" present "${listing}")
    list(TRANSFORM present REPLACE "\\." "")
    foreach(number IN LISTS present)
      if(number IN_LIST known)
        list(APPEND wanted ${number}-real)
      endif()
    endforeach()
    list(REMOVE_DUPLICATES wanted)
  endif()

  foreach(entry IN LISTS wanted)
    if(entry MATCHES "^([0-9]+[af]?)(-real|-virtual)?$")
      set(number ${CMAKE_MATCH_1})
      if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
        list(APPEND flags -gencode=arch=compute_${number},code=sm_${number})
      endif()
      if(NOT CMAKE_MATCH_2 STREQUAL "-real")
        list(APPEND flags -gencode=arch=compute_${number},code=compute_${number})
      endif()
    else()
      list(APPEND flags -arch=${entry}) # native, all or all-major
    endif()
  endforeach()
  message(STATUS "Baton: kernels for ${wanted}")
  set_property(GLOBAL PROPERTY BATON_ARCHITECTURE_FLAGS ${flags})
  set(${variable} ${flags} PARENT_SCOPE)
endfunction()

# baton_add_kernels(TARGET FILE... [NVCC_OPTIONS option...])
#
# Compiles kernels for the GPU and the CPU, as one module, and embeds them in TARGET. The files are
# headers with BATON_KERNEL and BATON_CUDA_KERNEL, and .cu files with __global__ functions, which
# only nvcc reads. Both compilers get the target's include folders and definitions.
function(baton_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" NVCC_OPTIONS)
  list(GET arg_UNPARSED_ARGUMENTS 0 first)
  string(MAKE_C_IDENTIFIER "${target}_${first}" module)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}_kernels/${module})

  set(device_source "#define BATON_KERNEL_MODULE\n")
  set(host_includes)
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    string(APPEND device_source "#include \"${file}\"\n")
    if(NOT file MATCHES "\\.cu$")
      string(APPEND host_includes "#include \"${file}\"\n")
    endif()
  endforeach()

  set(host_source "#define BATON_KERNEL_MODULE embedded_module\n#include <baton/kernel.hpp>\n")
  set(image nullptr)
  get_property(nvcc GLOBAL PROPERTY BATON_NVCC)
  if(nvcc)
    _baton_architecture_flags(architectures "${nvcc}")
    set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    file(GENERATE OUTPUT ${stem}.cu CONTENT "${device_source}")
    add_custom_command(
      OUTPUT ${stem}.fatbin
      COMMAND ${nvcc} -fatbin ${architectures} -lineinfo -Wno-deprecated-gpu-targets
              "$<$<BOOL:${BATON_WERROR}>:-Werror;all-warnings>"
              "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              ${arg_NVCC_OPTIONS} -MD -MF ${stem}.d ${stem}.cu -o ${stem}.fatbin
      DEPENDS ${stem}.cu
      DEPFILE ${stem}.d
      COMMENT "Compiling kernels ${first} for CUDA"
      COMMAND_EXPAND_LISTS VERBATIM)
    get_target_property(home ${target} SOURCE_DIR)
    if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR) # A rule serves only its own folder's targets.
      add_custom_target(${module} DEPENDS ${stem}.fatbin)
      add_dependencies(${target} ${module})
    endif()
    set(image baton_fatbin_${module})
    _baton_append_file(host_source ${image} ${stem}.fatbin)
    set_source_files_properties(${stem}.cpp TARGET_DIRECTORY ${target}
                                PROPERTIES OBJECT_DEPENDS ${stem}.fatbin)
  endif()
  string(APPEND host_source
    "static const ::baton::detail::EmbeddedModule embedded_module{${image}};\n${host_includes}")
  file(GENERATE OUTPUT ${stem}.cpp CONTENT "${host_source}")

  # These let loops with square roots and comparisons vectorise, and keep NaN and infinity, even
  # in a target whose other sources are optimised less.
  # BATON_SIMD_SUM only permits that, so clang need not say where it declined.
  # nvcc is never told NDEBUG, and a kernel's assert should hold on both processors.
  set(options -fopenmp-simd -fno-math-errno -fno-trapping-math -fno-lto -UNDEBUG
              $<$<CONFIG:Release>:-O3>
              $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
  set_source_files_properties(${stem}.cpp TARGET_DIRECTORY ${target} PROPERTIES
    COMPILE_OPTIONS "${options}"
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()
