// A uniform grid, with cells a little wider than a sphere. Spheres are sorted by cell with x
// running fastest, so the 27 cells around one are 9 runs of memory.
#pragma once

#include <baton/kernel.hpp>

namespace particles {

using baton::Index, baton::IVec3, baton::Span, baton::Uint32, baton::Vec3, baton::Vec4;

struct Grid {
    static constexpr int rows = 9, own_row = 4;
    static constexpr int steps_per_cell = 64;

    float steps_per_unit, last_step;
    /// With tiny spheres most cells would be empty. Then the strides and the mask hash the rows
    /// into a smaller table.
    Uint32 stride_y, stride_z, mask;
    Uint32 entries; ///< The table's size, including one entry past the last cell.

    /// Quantises a point to 64ths of a cell. Points outside the box are clamped to it.
    BATON_FN IVec3 quantise(Vec3 point) const {
        return IVec3(baton::clamp((point + 1) * steps_per_unit, 0, last_step));
    }

    /// The first of three neighbouring cells, in one of the rows around a point.
    BATON_FN Uint32 row_start(IVec3 at, int row) const {
        const Uint32 y = Uint32(at.y) / steps_per_cell + row / 3;
        const Uint32 z = Uint32(at.z) / steps_per_cell + row % 3;
        return ((y * stride_y + z * stride_z) & mask) + Uint32(at.x) / steps_per_cell;
    }

    BATON_FN Uint32 cell(IVec3 at) const { return row_start(at, own_row) + 1; }

    /// Packs a quantised point into a byte for each axis. The result repeats every four cells.
    BATON_FN static Uint32 pack(IVec3 at) {
        return Uint32((at.x & 255) | (at.y & 255) << 8 | (at.z & 255) << 16);
    }
};

/// The spheres in the order of their cells.
struct Sorted {
    Vec4 *positions, *velocities;
    Uint32* packed;
    const Uint32* starts; ///< The index of each cell's first sphere.
};

/// The spheres after they have moved, with the counts and ranks that will sort them again.
struct Moved {
    Vec4 *positions, *velocities;
    Uint32* ranks;  ///< Each sphere's index within its cell.
    Uint32* counts; ///< The number of spheres in each cell.

    BATON_FN void put(const Grid& grid, Index i, Vec4 position, Vec4 velocity) const {
        positions[i] = position;
        velocities[i] = velocity;
        ranks[i] = baton::atomic_add(counts[grid.cell(grid.quantise(position.xyz()))], 1);
    }
};

/// A sphere's id, which is kept in the bits of its velocity's w.
BATON_FN Uint32 id_of(Vec4 velocity) {
    return baton::bits_as<Uint32>(velocity.w);
}

/// Calls `visit(j)` for each other sphere that is within `reach` of sphere i, with no limit on
/// their number.
template <class Visit>
BATON_FN void for_each_touching(const Grid& grid, const Sorted& all, Index i, float reach,
                                Visit visit) {
    const Vec3 centre = all.positions[i].xyz();
    const IVec3 at = grid.quantise(centre);
    for (int row = 0; row < Grid::rows; ++row) {
        const Uint32* start = all.starts + grid.row_start(at, row);
        for (Uint32 j = start[0], end = start[3]; j < end; ++j) {
            const Vec3 offset = all.positions[j].xyz() - centre;
            if (dot(offset, offset) < reach * reach && j != i) visit(j);
        }
    }
}

} // namespace particles
