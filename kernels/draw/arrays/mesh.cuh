// Copies a mesh into the buffers that mesh.vert reads, without the triangles that cannot be drawn.
#pragma once

#include <kernels/draw/arrays/colours.hpp>

namespace baton::detail {

struct MeshVertex {
    Vec3 position;
    Uint32 colour;
    Vec3 normal; ///< Of any length.
    float unused;
};

/// `normals` without components gives zeros.
BATON_KERNEL(gather_vertices, Index i, StridedElements positions, StridedElements normals,
             ElementColours colours, Span<MeshVertex> vertices) {
    const Vec3 normal = normals.element<float, 3>(i);
    vertices[i] = {positions.element<float, 3>(i), colours[i], is_finite(normal) ? normal : Vec3{}};
}

/// A triangle with an index past the end, or a corner that is not finite, gets no area.
BATON_KERNEL(gather_triangles, Index i, StridedElements triangles, Index vertex_count,
             bool adds_normals, Span<MeshVertex> vertices, Span<Uint32> indices) {
    // Check the corners.
    Vec<Index, 3> corners = triangles.indices<3>(i);
    if (max(corners.x, max(corners.y, corners.z)) >= vertex_count) corners = {};
    const Vec3 a = vertices[corners.x].position, ab = vertices[corners.y].position - a,
               ac = vertices[corners.z].position - a;
    if (!is_finite(ab) || !is_finite(ac)) corners = {};
    for (int k = 0; k < 3; ++k) indices[3 * i + Index(k)] = Uint32(corners[k]);

    // Add its normal to theirs. Unit edges keep the sum in range at any scale, and give a sliver
    // little weight.
    if (!adds_normals) return;
    const Vec3 normal = cross(normalize(ab), normalize(ac));
    if (!is_finite(normal)) return;
    for (int k = 0; k < 3; ++k)
        for (int axis = 0; axis < 3; ++axis)
            atomic_add(vertices[corners[k]].normal[axis], normal[axis]);
}

BATON_KERNEL(colour_triangles, Index i, ElementColours colours, Span<Uint32> out) {
    out[i] = colours[i];
}

} // namespace baton::detail
