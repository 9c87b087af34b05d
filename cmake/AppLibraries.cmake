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

# Only a program that reads splats needs their formats' libraries, and it needs no mesh reader.
file(GLOB readers CONFIGURE_DEPENDS baton/io/splats.cpp baton/io/detail/splats/*.cpp)
set_property(SOURCE ${readers} PROPERTY UNITY_GROUP splat_files)
set_property(SOURCE baton/io/detail/mesh/ply_file.cpp baton/io/detail/mesh/word_reader.cpp
             PROPERTY UNITY_GROUP ply_file)
target_link_libraries(baton_app PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Only a program that reads a volume with a header needs those formats' libraries.
set_property(SOURCE baton/io/volume.cpp PROPERTY UNITY_GROUP volume)
set_property(SOURCE baton/app/volume_input.cpp PROPERTY UNITY_GROUP volume_input)

# baton_optional_library(NAME SOURCE STAND_IN DEPENDENCY PACKAGE): one library has a feature's
# functions, and another has stand-ins that name the missing package. The installed package chooses
# again, so that a program needs the dependency only if it uses the feature.
function(baton_optional_library name source stand_in dependency package)
  get_target_property(sources baton_app SOURCES)
  list(REMOVE_ITEM sources ${source} ${stand_in})
  set_property(TARGET baton_app PROPERTY SOURCES ${sources})
  baton_library(no_${name})
  target_sources(baton_no_${name} PRIVATE ${stand_in})
  target_link_libraries(baton_no_${name} PRIVATE baton::compute)
  add_dependencies(baton_app baton_no_${name}) # Both are installed.
  if(NOT baton_has_${name})
    target_link_libraries(baton_app PRIVATE $<BUILD_INTERFACE:baton_no_${name}>)
    message(STATUS "Baton will lack the feature \"${name}\", which needs ${package}")
    return()
  endif()
  string(REGEX MATCH "^[^,]+" package "${package}")
  set_property(GLOBAL APPEND PROPERTY BATON_OPTIONAL_PACKAGES ${package})
  baton_library(${name})
  target_sources(baton_${name} PRIVATE ${source})
  target_link_libraries(baton_${name} PRIVATE baton::compute ${dependency})
  target_link_libraries(baton_app PRIVATE $<BUILD_INTERFACE:baton_${name}>)
endfunction()

baton_optional_library(exr baton/io/exr.cpp baton/io/detail/no_exr.cpp PkgConfig::baton_openexr
                       "libopenexr-dev, version 3")
baton_optional_library(serve baton/app/detail/serve/web_server.cpp
                       baton/app/detail/serve/no_web_server.cpp PkgConfig::baton_websockets
                       libwebsockets-dev)
foreach(name IN ITEMS webp zstd zip)
  baton_optional_library(${name} baton/io/detail/splats/${name}.cpp
                         baton/io/detail/splats/no_${name}.cpp PkgConfig::baton_${name}
                         lib${name}-dev)
endforeach()
baton_optional_library(nifti baton/io/detail/volume/nifti.cpp baton/io/detail/volume/no_nifti.cpp
                       baton::nifti2 libnifti2-dev)
baton_optional_library(nrrd baton/io/detail/volume/nrrd.cpp baton/io/detail/volume/no_nrrd.cpp
                       baton::teem libteem-dev)
baton_embed(baton_app baton::page baton/app/detail/serve/page.html)
