// Surface nets. A cell lies between eight voxels. Each that the surface passes through gets a
// vertex, and each edge that it crosses gets a quad between the four cells around that edge.
#pragma once

#include "field.hpp"

namespace isosurface {

/// Corner i of a cell is one step along each axis whose bit is set in i.
BATON_FN IVec3 corner(int i) {
    return {i & 1, i >> 1 & 1, i >> 2};
}

/// The value at corner i of a cell. Cell 0 lies between voxel 0 and the empty space before it.
BATON_FN float value_at(Surface3<const float> field, IVec3 cell, int i) {
    const IVec3 at = cell + corner(i) - 1, size = field.size();
    const bool within = Uint32(at.x) < Uint32(size.x) && Uint32(at.y) < Uint32(size.y) &&
                        Uint32(at.z) < Uint32(size.z);
    return within ? field.read(at) : 0;
}

/// Whether the surface crosses the edge from corner `from` along an axis.
BATON_FN bool crosses(Uint32 mask, int from, int axis) {
    return ((mask >> from ^ mask >> (from | 1 << axis)) & 1) != 0;
}

inline constexpr int cells_per_thread = 8;

/// Writes each cell's mask: a bit for each solid corner, or 0 if all eight are solid. A thread
/// takes a run of cells along z, since each shares four corners with the next.
BATON_KERNEL(classify_cells, Index3 at, Surface3<const float> field, float level,
             Span3<Uint8> masks) {
    // Classify the four corners of each face along the run.
    const auto face = [&](int z) {
        Uint32 bits = 0;
        for (int i = 0; i < 4; ++i)
            bits |= Uint32(value_at(field, {at.x, at.y, z}, i) > level) << i;
        return bits;
    };
    Uint32 faces[cells_per_thread + 1];
    const int first = at.z * cells_per_thread;
    for (int i = 0; i <= cells_per_thread; ++i) faces[i] = face(first + i);

    // Join each two neighbouring faces into a cell's mask.
    for (int i = 0; i < cells_per_thread; ++i) {
        const Uint32 mask = faces[i] | faces[i + 1] << 4;
        if (first + i < masks.size().z)
            masks[{at.x, at.y, first + i}] = Uint8(mask == 255 ? 0 : mask);
    }
}

/// A cell owns the quads of the three edges that leave its corner 0.
BATON_KERNEL(count_quads, Index i, Span<const Uint8> masks, Span<const Uint32> cells,
             const Uint32* count, Span<Uint32> quads) {
    const Uint32 mask = i < *count ? masks[cells[i]] : 0;
    quads[i] = Uint32(crosses(mask, 0, 0) + crosses(mask, 0, 1) + crosses(mask, 0, 2));
}

/// Puts each listed cell's vertex at the mean of the points where the surface crosses its edges.
BATON_KERNEL(place_vertices, Index i, Surface3<const float> field, Texture3<float> filtered_field,
             Solid solid, Span<const Uint32> cells, const Uint32* count, Span<Vertex> vertices) {
    if (i >= *count) return;

    // Read the cell's eight corners.
    const IVec3 cell_counts = field.size() + 1;
    const int cell_index = int(cells[i]);
    const IVec3 cell{cell_index % cell_counts.x, cell_index / cell_counts.x % cell_counts.y,
                     cell_index / cell_counts.x / cell_counts.y};
    float values[8];
    for (int j = 0; j < 8; ++j) values[j] = value_at(field, cell, j);

    // Sum the crossings on its twelve edges.
    Vec3 sum{};
    float crossings = 0;
    for (int axis = 0; axis < 3; ++axis)
        for (int from = 0; from < 8; ++from) {
            const int to = from | 1 << axis;
            if ((values[from] > solid.level) == (values[to] > solid.level)) continue;
            const float t = (solid.level - values[from]) / (values[to] - values[from]);
            sum += mix(Vec3(corner(from)), Vec3(corner(to)), t);
            crossings += 1;
        }

    // Take their mean as the position, and the field's negated gradient there as the normal.
    const Vec3 voxel = 1 / Vec3(field.size());
    const Vec3 uvw = (Vec3(cell) - 0.5f + sum / crossings) * voxel;
    const Vec3 downhill = per_component<float, 3>([&](int axis) {
        const Vec3 step = voxel * Vec3(corner(1 << axis));
        return (filtered_field.sample(uvw - step) - filtered_field.sample(uvw + step)) /
               (voxel[axis] * solid.half_size[axis]);
    });
    vertices[i] = {(2 * uvw - 1) * solid.half_size,
                   dot(downhill, downhill) > 1e-30f ? normalize(downhill) : Vec3{0, 1, 0}};
}

/// Finds a cell's vertex by binary search in the first `end` entries of the sorted list of cells.
BATON_FN Uint32 vertex_of(Span<const Uint32> cells, Uint32 cell, Uint32 end) {
    Uint32 low = 0;
    while (low < end) {
        const Uint32 middle = (low + end) / 2;
        if (cells[middle] < cell)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

/// Writes two triangles for each quad. A quad refers only to its own cell and earlier ones, so a
/// truncated mesh has no index out of range.
BATON_KERNEL(join_vertices, Index i, Span3<const Uint8> masks, Span<const Uint32> cells,
             const Uint32* count, Span<const Uint32> starts, Span<Uint32> indices) {
    if (i >= *count) return;
    const Uint32 cell = cells[i], mask = masks.data()[cell], own = Uint32(i);
    const Uint32 strides[3]{1, Uint32(masks.pitch()), Uint32(masks.slice_pitch())};
    Index next = 6 * Index(starts[i]);
    for (int axis = 0; axis < 3; ++axis) {
        if (!crosses(mask, 0, axis)) continue;
        // Which end of the edge is solid decides which way the quad faces.
        const Uint32 u = strides[(axis + 1) % 3], v = strides[(axis + 2) % 3];
        const Uint32 second = vertex_of(cells, cell - (mask & 1 ? u : v), own);
        const Uint32 opposite = vertex_of(cells, cell - u - v, own);
        const Uint32 fourth = vertex_of(cells, cell - (mask & 1 ? v : u), own);
        const Uint32 corners[6]{own, second, opposite, own, opposite, fourth};
        for (const Uint32 vertex : corners) indices[next++] = vertex;
    }
}

/// Records the numbers of vertices and triangles.
BATON_KERNEL(take_tally, Index i, const Uint32* count, Span<const Uint32> starts,
             Span<Tally> tally) {
    tally[i] = {*count, 2 * starts[starts.size() - 1]};
}

} // namespace isosurface
