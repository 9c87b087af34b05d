// One decoder for each mesh format, and what they share.
#pragma once

#include <baton/io/detail/mesh/word_reader.hpp>
#include <baton/io/mesh.hpp>

namespace baton::detail {

/// A mesh as its file stores it. Every corner is the index of a vertex.
struct PolygonMesh {
    std::vector<Vec3> positions, normals;
    std::vector<Vec4> colours;      ///< From 0 to 1, or to 255.
    std::vector<Uint32> corners;    ///< Of all faces, one after another.
    std::vector<Uint32> face_sizes; ///< How many corners each face has.
};

PolygonMesh decode_obj(std::string_view text, const Path& path);
PolygonMesh decode_ply(std::string_view bytes, const Path& path);

} // namespace baton::detail
