// OBJ and PLY files.
#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/pixel.hpp>

#include <vector>

namespace baton {

/// A triangle mesh on the host, with an array for each attribute. Its vertices are those of the
/// file, in the file's order, so triangles that meet share them.
struct IndexedMesh {
    std::vector<Vec3> positions;
    std::vector<Vec<Uint32, 3>> triangles; ///< Indices of vertices, wound as in the file.
    std::vector<Vec3> normals;             ///< One for each vertex, or none.
    std::vector<Rgba8> colours;            ///< sRGB; one for each vertex, or none.
};

/// Reads an OBJ or a PLY file, and splits its polygons into triangles. A file of points gives no
/// triangles. Throws `bad_input`, or `unavailable` for an OBJ if Baton lacks tinyobjloader.
IndexedMesh read_mesh(const Path& path);

} // namespace baton
