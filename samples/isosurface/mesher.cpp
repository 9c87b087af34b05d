#include "mesher.hpp"

#include "nets.cuh"

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace isosurface {

Mesher::Mesher(const Device& device, const Extent& voxels)
    : masks_(device, {voxels.width + 1, voxels.height + 1, voxels.depth + 1}, "cell masks"),
      cells_(device, masks_.size(), "crossed cells"), count_(device, 1, "cell count"),
      tally_(device, 1, "tally"), compaction_(device, masks_.size()),
      scan_(device, masks_.size() + 1), starts_(device, 2, "first quads"),
      vertices_(device, 1, "vertices") {}

void Mesher::find_cells(Queue& queue, const Image<float>& field, const Solid& solid) {
    const Extent& cells = masks_.extent();
    queue.launch(classify_cells,
                 {cells.width, cells.height, divide_up(cells.depth, cells_per_thread)}, field,
                 solid.level, masks_);
    compaction_.indices(queue, masks_, cells_, count_);
}

void Mesher::reserve(const Device& device, Index vertices) {
    if (vertices > most_vertices)
        throw Error{Errc::bad_input, "make the surface", "",
                    fmt::format("it has {} vertices, and the limit is {}; try another --level",
                                vertices, most_vertices)};
    vertices = min(vertices, masks_.size());
    if (vertices <= capacity()) return;
    starts_ = {device, vertices + 1, starts_.label()};
    vertices_ = {device, vertices, vertices_.label()};
}

void Mesher::build(Queue& queue, const Image<float>& field, const Solid& solid,
                   Elements<Uint32> indices) {
    // The host does not know the count, so launches span the capacity, and idle threads return.
    queue.launch(count_quads, starts_.size(), masks_, cells_, count_, starts_);
    scan_(queue, starts_, starts_);
    queue.launch(place_vertices, capacity(), field, filtered(field, zero_outside), solid, cells_,
                 count_, vertices_);
    queue.launch(join_vertices, capacity(), masks_, cells_, count_, starts_, indices.value);
    queue.launch(take_tally, 1, count_, starts_, tally_);
}

TriangleMesh Mesher::extract(Queue& queue, const Image<float>& field, const Solid& solid) {
    find_cells(queue, field, solid);
    const Index count = wait_for_count(queue);
    reserve(queue.device(), count);
    Buffer<Uint32> indices{queue.device(), indices_per_vertex * count, "indices"};
    build(queue, field, solid, indices);

    TriangleMesh mesh{.indices = queue.download(indices)};
    mesh.indices.resize(3 * Index(queue.download(tally_)[0].triangles));
    const std::vector<Vertex> all = queue.download(vertices_);
    mesh.vertices.reserve(count);
    for (Index i = 0; i < count; ++i) mesh.vertices.push_back({all[i].position, all[i].normal});
    return mesh;
}

} // namespace isosurface
