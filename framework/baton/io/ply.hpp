#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

#include <vector>

namespace baton {

struct TriangleMesh {
    struct Vertex {
        Vec3 position, normal;
    };

    std::vector<Vertex> vertices;
    std::vector<Uint32> indices; ///< Three for each triangle, anticlockwise as seen from outside.
};

/// As binary PLY. The file appears whole or not at all.
void write_ply(const Path& path, const TriangleMesh& mesh);

} // namespace baton
