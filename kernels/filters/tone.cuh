// Histograms and histogram equalisation. The colour of a pixel with alpha 0 is never counted.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

using Counts = Vec<Uint32, 4>;

/// The high byte of each channel.
BATON_FN IVec4 high_bytes(const ImageView& from, IVec2 at) {
    if (from.data && !from.is_16_bit) return IVec4(span_of<const Vec<Uint8, 4>>(from)[at]);
    return bits_as<IVec4>(truncated(load(from, at) * 65535 + 0.5f) / 256);
}

BATON_KERNEL(clear_counts, Index level, Span<Counts> counts) {
    counts[level] = {};
}

/// Adds to a histogram of 256 bins. Atomics are slow, so each element first counts its share of the
/// rows in a histogram of its own.
BATON_KERNEL(count_levels, Index element, ImageView from, int elements, Span<Counts> counts) {
    Counts local[256]{};
    for (int y = int(element); y < from.size.y; y += elements)
        for (int x = 0; x < from.size.x; ++x) {
            const IVec4 level = high_bytes(from, {x, y});
            ++local[level.w].w;
            if (level.w > 0 || (from.is_16_bit && load(from, {x, y})[3] > 0))
                ++local[level.x].x, ++local[level.y].y, ++local[level.z].z;
        }
    for (int level = 0; level < 256; ++level)
        for (int c = 0; c < 4; ++c)
            if (local[level][c] > 0) atomic_add(counts[level][c], local[level][c]);
}

/// The same, with the counts of each block in shared memory. Any grid will do.
BATON_CUDA_KERNEL(count_levels_in_blocks, ImageView from, Span<Counts> counts);

/// Adds the colours of a 16-bit picture to a histogram of 65536 bins.
BATON_KERNEL(count_deep_levels, Index2 at, ImageView from, Span<Counts> counts) {
    const auto level = ClampToEdge<Uint16>{from}.levels(at.x, at.y);
    if (level[3] == 0) return;
    for (int c = 0; c < 3; ++c) atomic_add(counts[level[c]][c], 1);
}

/// Sums the bins by group: 16 groups of 16 for 8-bit pictures, and 256 of 256 for 16-bit ones.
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

    // Count the pixels: in all, below this group, and at the darkest level in use.
    Uint32 total = 0, cumulative = 0, darkest_count = 0;
    for (int group = 0; group < side; ++group) {
        if (group == at.x) cumulative = total;
        if (groups[group][c] > 0)
            for (int level = group * side; darkest_count == 0; ++level)
                darkest_count = counts[level][c];
        total += groups[group][c];
    }

    // Map each level of the group through the cumulative histogram.
    for (int level = at.x * side; level < (at.x + 1) * side; ++level) {
        cumulative += counts[level][c];
        // A channel with one level has nothing to spread.
        curve[level][c] = total == darkest_count
                              ? float(level) / float(side * side - 1)
                              : float(max(cumulative, darkest_count) - darkest_count) /
                                    float(total - darkest_count);
    }
}

BATON_KERNEL(apply_curve, Index2 at, ImageView from, ImageView to, Span<const Vec4> curve) {
    with_sampler(from, [&](auto source) {
        const auto level = source.levels(at.x, at.y);
        store(to, at,
              Float4{curve[level[0]].x, curve[level[1]].y, curve[level[2]].z,
                     float(level[3]) * source.unorm_scale});
    });
}

} // namespace baton::filtering
