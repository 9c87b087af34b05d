// The walk: each group of nearby bodies goes down the tree, and takes every cell in the cheapest
// way that is accurate enough.
#pragma once

#include <nbody/tree/build.cuh>
#include <nbody/tree/expansion.hpp>

namespace nbody {

struct Walk {
    Span<const Cell> cells;
    Span<const Vec4> bodies; ///< Sorted.
    const Uint32 *group_starts, *group_count;
    Span<const Uint32> order; ///< Each sorted body's place in these two:
    Span<const Vec4> estimates;
    Span<Vec4> fields; ///< May be `estimates`.
    float softening2;
    float tolerance; ///< Of each cell's error, as a share of the estimated acceleration.

    /// The first group of one of `parts` equal parts.
    BATON_FN Uint32 group_at(Uint32 part, Uint32 parts) const {
        return Uint32(Uint64{*group_count} * part / parts);
    }
    BATON_FN Uint32 size_of(Uint32 group) const {
        return (group + 1 < *group_count ? group_starts[group + 1] : Uint32(bodies.size())) -
               group_starts[group];
    }

    /// How large an error in a body's acceleration may come from one cell. It has a floor, or a
    /// body whose pulls cancel would open every cell.
    BATON_FN float error_limit(Uint32 body) const {
        const float weakest_pull =
            cells[0].centre.w / (cells[0].radius * cells[0].radius + softening2);
        return tolerance * baton::max(length(estimates[order[body]].xyz()), 1e-3f * weakest_pull);
    }
};

/// Adds a point mass's acceleration, and minus its potential, to the field at `target`.
BATON_FN void add_point_mass(Vec4& field, Vec3 target, Vec4 source, float softening2) {
    const Vec3 d = source.xyz() - target;
    const float inverse = fast_inverse_sqrt(softening2 + d.x * d.x + d.y * d.y + d.z * d.z);
    const float m_over_r = source.w * inverse, m_over_r3 = m_over_r * (inverse * inverse);
    field += Vec4{d * m_over_r3, m_over_r};
}

enum class Use {
    skip,       ///< It is the group itself.
    expansion,  ///< Its moments go into the group's series, once for all the group's bodies.
    point_mass, ///< Each of the group's bodies is pulled by its centre of mass.
    bodies,     ///< Each is pulled by each of its bodies.
    children,
};

struct Group {
    Uint32 first, count;
    Vec3 centre, half_size; ///< Of the box around its bodies.
    float radius;
    float error_limit;

    /// Bodies at one point all get the same error, so theirs must be smaller than the usual one.
    BATON_FN void limit_error(float least) { error_limit = radius > 0 ? least : least / 8; }
    BATON_FN float scale() const { return baton::max(radius, 1e-12f); }

    /// An error is estimated as the cell's pull, times the size of the first terms that are left
    /// out. The weights were fitted to give the least time for the error, over spheres, discs and
    /// clusters. NaN passes every test, so that bodies that have blown up do not open the whole
    /// tree.
    BATON_FN Use choose(const Cell& cell, float softening2) const {
        if (cell.holds(first)) return cell.count == count ? Use::skip : Use::children;
        // However light a cell is, a series diverges if its bodies reach to the group.
        const auto passes = [&](float inverse, float terms, float reach) {
            // Within the softening length, errors add up and do not cancel.
            const float softened = softening2 * inverse * inverse;
            return !(cell.centre.w * inverse * inverse * terms * (1 + 40 * softened * softened) >
                     error_limit) &&
                   !(reach * inverse > 0.9f);
        };

        // The series lacks the cell's octupole, and all of the fourth order in the two sizes.
        const Vec3 offset = centre - cell.centre.xyz();
        const float inverse = fast_inverse_sqrt(dot(offset, offset) + softening2);
        const float own = cell.octupole * inverse, both = 0.7f * own + radius * inverse;
        const float lacking = 0.15f * own * own * own + (both * both) * (both * both);
        if (passes(inverse, lacking, cell.radius + 1.15f * radius)) return Use::expansion;

        // A point lacks the quadrupole too. With softening, even a perfect ball is not quite a
        // point.
        const Vec3 gap = max(abs(offset) - half_size, Vec3(0));
        const float nearest = fast_inverse_sqrt(dot(gap, gap) + softening2),
                    size = cell.octupole * nearest;
        if (passes(nearest,
                   (1.2f * cell.quadrupole + size * size * softening2) * nearest * nearest +
                       0.1f * size * size * size,
                   cell.radius))
            return Use::point_mass;
        return cell.is_leaf() ? Use::bodies : Use::children;
    }
};

/// Finds the fields of one group's bodies.
BATON_FN void walk_group(const Walk& walk, Uint32 number) {
    // Measure the group.
    Group group{walk.group_starts[number], walk.size_of(number)};
    const Vec4* const own = &walk.bodies[group.first];
    Vec3 low = own[0].xyz(), high = low;
    for (Uint32 j = 0; j < group.count; ++j)
        low = min(low, own[j].xyz()), high = max(high, own[j].xyz());
    group.centre = (low + high) / 2, group.half_size = (high - low) / 2;
    float least_limit = INFINITY;
    for (Uint32 j = 0; j < group.count; ++j) {
        group.radius = fmaxf(group.radius, length(own[j].xyz() - group.centre));
        least_limit = fminf(least_limit, walk.error_limit(group.first + j));
    }
    group.limit_error(least_limit);

    // Walk the tree. Each level leaves at most one cell on the stack.
    LocalExpansion far{};
    Vec4 near[group_size]{};
    const auto pull_all = [&](Vec4 source) {
        for (Uint32 j = 0; j < group.count; ++j)
            add_point_mass(near[j], own[j].xyz(), source, walk.softening2);
    };
    Uint32 stack[most_depth + 2]{0};
    for (int size = 1; size > 0;) {
        const Cell& cell = walk.cells[stack[--size]];
        switch (group.choose(cell, walk.softening2)) {
        case Use::skip: break;
        case Use::expansion:
            far.add(group.centre - cell.centre.xyz(), cell.centre.w, cell.moments, walk.softening2,
                    group.scale());
            break;
        case Use::point_mass: pull_all(cell.centre); break;
        case Use::bodies:
            for (Uint32 j = 0; j < cell.count; ++j) pull_all(walk.bodies[cell.first + j]);
            break;
        case Use::children: stack[size++] = cell.children, stack[size++] = cell.children + 1;
        }
    }

    // Add the series, and the pull of the group's other bodies.
    for (Uint32 j = 0; j < group.count; ++j) {
        Vec4 field = near[j] + far.field_at(own[j].xyz() - group.centre, group.scale());
        for (Uint32 k = 0; k < group.count; ++k)
            if (k != j) add_point_mass(field, own[j].xyz(), own[k], walk.softening2);
        walk.fields[walk.order[group.first + j]] = field;
    }
}

/// Only the device knows how many groups there are. So the host splits a step by `parts` of them.
BATON_KERNEL(walk_tree, Index i, Walk walk, Uint32 first, Uint32 parts) {
    const Uint32 part = first + Uint32(i);
    for (Uint32 group = walk.group_at(part, parts); group < walk.group_at(part + 1, parts); ++group)
        walk_group(walk, group);
}

/// The same for the parts from `first` up to `last`, with a warp for each group. Any grid will do:
/// warps take their turns from a counter, which starts at 0. See walk.cu.
inline constexpr unsigned walk_threads = 128;
BATON_CUDA_KERNEL(walk_by_warps, Walk walk, Uint32 first, Uint32 last, Uint32 parts,
                  Uint32* counter);

} // namespace nbody
