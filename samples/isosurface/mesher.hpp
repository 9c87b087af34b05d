#pragma once

#include "field.hpp"

#include <baton/algorithms/arrays.hpp>
#include <baton/compute/image.hpp>
#include <baton/io/ply.hpp>

#include <climits>

namespace isosurface {

/// Makes the surface of a field, in device memory. It needs no GL.
class Mesher {
public:
    /// Each vertex owns up to three quads.
    static constexpr Index indices_per_vertex = 18;
    static constexpr Index most_vertices = INT_MAX / indices_per_vertex;

    Mesher(const Device& device, const Extent& voxels);

    /// Lists the cells that the surface passes through. It does not wait.
    void find_cells(Queue& queue, const Image<float>& field, const Solid& solid);
    /// The number of cells listed, which is the number of vertices. It waits for the queue.
    Index wait_for_count(Queue& queue) const { return queue.download(count_)[0]; }

    Index capacity() const { return vertices_.size(); }
    /// Grows the buffers to at least this many vertices. Throws `bad_input` past what GL can draw.
    void reserve(const Device& device, Index vertices);

    /// Meshes the listed cells, or as many as fit in the buffers. It does not wait.
    void build(Queue& queue, const Image<float>& field, const Solid& solid,
               Elements<Uint32> indices);
    const Buffer<Vertex>& vertices() const { return vertices_; }
    const Buffer<Tally>& tally() const { return tally_; }

    /// The whole surface, on the host.
    TriangleMesh extract(Queue& queue, const Image<float>& field, const Solid& solid);

private:
    Buffer<Uint8> masks_;
    Buffer<Uint32> cells_, count_;
    Buffer<Tally> tally_;
    Compaction compaction_;
    Scan scan_;
    Buffer<Uint32> starts_; ///< Each vertex's first quad, and then the number of quads.
    Buffer<Vertex> vertices_;
};

} // namespace isosurface
