# The parts of baton::app that depend on which libraries this machine has.

# Conan's ImGui leaves its back ends for the user to compile.
_baton_find_header(bindings baton::imgui ../res/bindings/imgui_impl_glfw.cpp)
if(bindings)
  cmake_path(GET bindings PARENT_PATH folder)
  set(bindings ${folder}/imgui_impl_glfw.cpp ${folder}/imgui_impl_opengl3.cpp)
  target_sources(baton_app PRIVATE ${bindings})
  target_include_directories(baton_app SYSTEM PRIVATE ${folder})
  set_source_files_properties(${bindings} PROPERTIES COMPILE_OPTIONS -w)
endif()

# OBJ. The library is compiled in with the mesh readers, in an object that only read_mesh brings in.
file(GLOB readers CONFIGURE_DEPENDS baton/io/mesh.cpp baton/io/detail/mesh/*.cpp)
set_property(SOURCE ${readers} PROPERTY UNITY_GROUP mesh)
find_path(BATON_TINYOBJLOADER tiny_obj_loader.h DOC "The folder of tiny_obj_loader.h")
if(BATON_TINYOBJLOADER)
  target_include_directories(baton_app SYSTEM PRIVATE ${BATON_TINYOBJLOADER})
  target_compile_definitions(baton_app PRIVATE BATON_HAS_TINYOBJLOADER)
else()
  message(STATUS "Baton will not read OBJ files: that needs libtinyobjloader-dev")
endif()

# EXR. One library has the functions, and another has stand-ins that name the missing package. The
# installed package chooses again, so that a program needs OpenEXR only if it has EXR files.
function(baton_exr_library name source)
  get_target_property(sources baton_app SOURCES)
  list(REMOVE_ITEM sources ${source})
  set_property(TARGET baton_app PROPERTY SOURCES ${sources})
  if(name STREQUAL "exr" AND NOT baton_has_openexr)
    return()
  endif()
  baton_library(${name})
  target_sources(baton_${name} PRIVATE ${source})
  target_link_libraries(baton_${name} PRIVATE baton::compute ${ARGN})
  add_dependencies(baton_app baton_${name}) # Both are installed.
endfunction()

baton_exr_library(exr baton/io/exr.cpp PkgConfig::baton_openexr)
baton_exr_library(no_exr baton/io/detail/no_exr.cpp)
if(baton_has_openexr)
  target_link_libraries(baton_app PRIVATE $<BUILD_INTERFACE:baton_exr>)
else()
  target_link_libraries(baton_app PRIVATE $<BUILD_INTERFACE:baton_no_exr>)
  message(STATUS "Baton will not read or write EXR files: that needs libopenexr-dev, version 3")
endif()
