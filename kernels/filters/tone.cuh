// Histograms, and equalising by them. Colour under an alpha of 0 is never counted.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

using Counts = Vec<Uint32, 4>;

/// The high byte of each channel.
BATON_FN IVec4 coarse_levels(const Raster& from, IVec2 at) {
    if (from.data && !from.deep) return IVec4(span_of<const Vec<Uint8, 4>>(from)[at]);
    return bits_as<IVec4>(truncated(load(from, at) * 65535 + 0.5f) / 256);
}

BATON_KERNEL(clear_counts, Index level, Span<Counts> counts) {
    counts[level] = {};
}

/// Adds to 256 counts. Each element counts a share of the rows by itself first, as atomics are
/// slow.
BATON_KERNEL(count_levels, Index element, Raster from, int elements, Span<Counts> counts) {
    Counts own[256]{};
    for (int y = int(element); y < from.size.y; y += elements)
        for (int x = 0; x < from.size.x; ++x) {
            const IVec4 level = coarse_levels(from, {x, y});
            ++own[level.w].w;
            if (level.w > 0 || (from.deep && load(from, {x, y})[3] > 0))
                ++own[level.x].x, ++own[level.y].y, ++own[level.z].z;
        }
    for (int level = 0; level < 256; ++level)
        for (int c = 0; c < 4; ++c)
            if (own[level][c] > 0) atomic_add(counts[level][c], own[level][c]);
}

/// The same, with the counts of each block in shared memory. Any grid will do.
BATON_CUDA_KERNEL(count_levels_in_blocks, Raster from, Span<Counts> counts);

/// Adds the colours of a 16-bit picture to 65536 counts.
BATON_KERNEL(count_deep_levels, Index2 at, Raster from, Span<Counts> counts) {
    const auto level = Endless<Uint16>{from}.levels(at.x, at.y);
    if (level[3] == 0) return;
    for (int c = 0; c < 3; ++c) atomic_add(counts[level[c]][c], 1);
}

/// Levels are taken in as many groups as there are levels in each: 16 or 256.
BATON_KERNEL(count_groups, Index group, Span<const Counts> counts, Span<Counts> groups) {
    Counts sum{};
    for (Index i = 0; i < groups.size(); ++i) sum += counts[group * groups.size() + i];
    groups[group] = sum;
}

/// The new value of each level in group `at.x` of channel `at.y`: the darkest level in use goes to
/// 0, and each other to the share of the remaining pixels that are no brighter.
BATON_KERNEL(equalizing_curve, Index2 at, Span<const Counts> counts, Span<const Counts> groups,
             Span<Vec4> curve) {
    const int c = at.y, side = at.width;
    Uint32 total = 0, so_far = 0, darkest = 0;
    for (int group = 0; group < side; ++group) {
        if (group == at.x) so_far = total;
        if (groups[group][c] > 0)
            for (int level = group * side; darkest == 0; ++level) darkest = counts[level][c];
        total += groups[group][c];
    }
    for (int level = at.x * side; level < (at.x + 1) * side; ++level) {
        so_far += counts[level][c];
        // A channel with one level has nothing to spread.
        curve[level][c] = total == darkest
                              ? float(level) / float(side * side - 1)
                              : float(max(so_far, darkest) - darkest) / float(total - darkest);
    }
}

BATON_KERNEL(apply_curve, Index2 at, Raster from, Raster to, Span<const Vec4> curve) {
    at_depth(from, [&](auto source) {
        const auto level = source.levels(at.x, at.y);
        store(to, at,
              Float4{curve[level[0]].x, curve[level[1]].y, curve[level[2]].z,
                     float(level[3]) * source.step});
    });
}

} // namespace baton::filtering
