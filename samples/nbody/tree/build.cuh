// Builds a binary radix tree over bodies that are sorted by their spatial keys: a cell splits where
// the next bit of the keys changes, so that three levels make one of an octree.
#pragma once

#include <nbody/tree/cell.hpp>

#include <baton/algorithms/spatial_keys.hpp>

namespace nbody {

struct SortedKeys {
    Span<const Uint64> keys;

    /// The depth of the smallest cell that holds both. Their indices part bodies at one point.
    BATON_FN int depth(Uint32 a, Uint32 b) const {
        const int prefix = baton::common_prefix(keys[a], keys[b]);
        return prefix < 64 ? prefix : 32 + baton::common_prefix(a, b);
    }
    /// Whether a cell of this depth is a plain box, rather than a shell with other cells inside.
    BATON_FN static bool is_box(int depth) { return depth >= baton::SpatialKey::box_prefix; }
};
inline constexpr int most_depth = 96;

BATON_KERNEL(narrow, Index i, Span<const baton::DVec4> from, Span<Vec4> to) {
    to[i] = Vec4(from[i]);
}

BATON_KERNEL(widen, Index i, Span<const Vec4> from, Span<baton::DVec4> to) {
    to[i] = baton::DVec4(from[i]);
}

BATON_KERNEL(find_keys, Index i, Span<const Vec4> bodies, Span<Uint64> keys, Span<Uint32> order) {
    keys[i] = baton::SpatialKey::of(bodies[i].xyz());
    order[i] = Uint32(i);
}

/// Puts the bodies in order, and marks each that starts a leaf: the cell that splits just before it
/// is too large to be one.
BATON_KERNEL(mark_leaves, Index index, SortedKeys sorted, Span<const Uint32> order,
             Span<const Vec4> unsorted, Span<Vec4> bodies, Span<Uint8> starts_leaf) {
    const auto i = Uint32(index);
    bodies[i] = unsorted[order[i]];
    const int depth = i == 0 ? 0 : sorted.depth(i - 1, i);
    Uint32 first = i - 1, end = i + 1;
    if (sorted.is_box(depth)) {
        while (end - first <= leaf_size && first > 0 && sorted.depth(first - 1, i) >= depth)
            --first;
        while (end - first <= leaf_size && end < bodies.size() && sorted.depth(i, end) >= depth)
            ++end;
    }
    starts_leaf[i] = !sorted.is_box(depth) || end - first > leaf_size;
}

/// Where each leaf starts.
struct Leaves {
    const Uint32 *marked, *marked_count;
    Uint32 capacity, bodies;

    /// Clusters within clusters could make more leaves than there is room for. Even runs of bodies
    /// take their place then, which is slower but as accurate.
    BATON_FN bool fit() const { return *marked_count <= capacity; }
    BATON_FN Uint32 count() const {
        return fit() ? *marked_count : Uint32(baton::divide_up(bodies, leaf_size));
    }
    BATON_FN Uint32 start(Uint32 leaf) const {
        return leaf == count() ? bodies : fit() ? marked[leaf] : leaf * leaf_size;
    }
};

/// Makes a leaf, and climbs from it. Of a cell's two children, the first to be ready stops, and the
/// second goes on to make the cell. The cell that splits before leaf k has its children at 2k and
/// 2k + 1, and the root is at 0. `waiting` is all 0, before and after. The first body of each group
/// is marked.
BATON_KERNEL(build_cells, Index leaf, Leaves leaves, SortedKeys sorted, Span<const Vec4> bodies,
             Span<Uint32> waiting, Span<Cell> cells, Span<Uint8> starts_group) {
    const Uint32 leaf_count = leaves.count();
    if (leaf >= leaf_count) return;
    const auto depth_before = [&](Uint32 k) {
        return k == 0 || k == leaf_count ? -1 : sorted.depth(leaves.start(k - 1), leaves.start(k));
    };
    const auto is_small = [&](const Cell& cell) {
        return cell.is_leaf() ||
               (cell.count <= group_size && sorted.is_box(depth_before(cell.children / 2)));
    };
    const auto make_group_if_small = [&](const Cell& cell) {
        if (is_small(cell)) starts_group[cell.first] = 1;
    };

    auto first = Uint32(leaf), end = first + 1;
    Cell cell =
        Cell::of_bodies(bodies, leaves.start(first), leaves.start(end) - leaves.start(first));
    while (end - first < leaf_count) {
        // Its sibling is on the side with which it shares more bits.
        const bool is_left = depth_before(end) > depth_before(first);
        const Uint32 split = is_left ? end : first;
        cells[2 * split + !is_left] = cell;
        baton::memory_fence();
        const Uint32 other =
            baton::atomic_compare_exchange(waiting[split], 0, 1 + (is_left ? first : end));
        if (other == 0) return;
        baton::memory_fence();
        waiting[split] = 0;
        (is_left ? end : first) = other - 1;

        const Cell sibling = cells[2 * split + is_left];
        const Cell left = is_left ? cell : sibling, right = is_left ? sibling : cell;
        cell = Cell::of_children(left, right, 2 * split);
        if (is_small(cell)) continue;
        make_group_if_small(left);
        make_group_if_small(right);
    }
    cells[0] = cell;
    make_group_if_small(cell);
}

} // namespace nbody
