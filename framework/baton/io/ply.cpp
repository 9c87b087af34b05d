#include <baton/io/ply.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace baton {

void write_ply(const Path& path, const TriangleMesh& mesh) {
    static_assert(std::endian::native == std::endian::little);
    static_assert(sizeof(TriangleMesh::Vertex) == 6 * sizeof(float));
    const auto is_vertex = [&](Uint32 index) { return index < mesh.vertices.size(); };
    if (mesh.indices.size() % 3 != 0 || !std::ranges::all_of(mesh.indices, is_vertex))
        throw Error{Errc::bad_argument, "write", path.string(),
                    "its indices do not name three vertices for each triangle"};
    const Index triangles = mesh.indices.size() / 3;
    OutputFile file{path};
    const auto write = [&]<class T>(const T* first, Index count) {
        file.write({reinterpret_cast<const char*>(first), count * sizeof(T)});
    };
    file.write(fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
                           "property float x\nproperty float y\nproperty float z\n"
                           "property float nx\nproperty float ny\nproperty float nz\n"
                           "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                           mesh.vertices.size(), triangles));
    if (!mesh.vertices.empty()) write(mesh.vertices.data(), mesh.vertices.size());
    for (Index i = 0; i < triangles; ++i) {
        file.write("\3");
        write(&mesh.indices[3 * i], 3);
    }
    file.commit();
}

} // namespace baton
