// Splatting as element kernels, for the CPU. Between them, the host sorts the splats by depth, and
// then their entries by bin; the second sort is stable, so each bin's list runs from front to back.
#pragma once

#include <baton/kernel/colour_map.hpp>
#include <kernels/draw/splats/project.hpp>

namespace baton::detail {

BATON_KERNEL(project_splats, Index i, StoredSplats splats, SplatView view, Span<ScreenSplat> screen,
             Span<Uint32> keys, Span<Uint32> order) {
    if (project_splat(splats, Uint32(i), view, screen[i]) == 0) screen[i] = {};
    keys[i] = view.depth_key(screen[i].depth);
    order[i] = Uint32(i);
}

BATON_KERNEL(count_bins, Index i, Span<const ScreenSplat> screen, Span<const Uint32> order,
             SplatView view, Span<Uint32> counts) {
    const ScreenSplat& splat = screen[order[i]];
    counts[i] = splat.a > 0 ? splat.bin_count(view.size) : 0;
}

/// Writes an entry for each bin of a splat. `starts` ends with the number of all entries.
BATON_KERNEL(list_bins, Index i, Span<const ScreenSplat> screen, Span<const Uint32> order,
             Span<const Uint32> starts, SplatView view, Span<Uint32> keys, Span<Uint32> entries) {
    for (Uint32 at = starts[i]; at < starts[i + 1]; ++at) {
        keys[at] = screen[order[i]].bin_key(at - starts[i], view);
        entries[at] = order[i];
    }
}

/// Blends one tile's splats, until its pixels let no more through.
BATON_KERNEL(blend_splats, Index2 tile, Span<const ScreenSplat> screen, Span<const Uint32> keys,
             Span<const Uint32> entries, SplatView view, SplatTarget target) {
    // Find the bin's first entry.
    const auto bin = Uint32(tile.y / 4 * view.bins.x + tile.x / 4);
    Index at = 0;
    for (Index end = keys.size(); at < end;)
        if (const Index middle = (at + end) / 2; (keys[middle] & 0xffff) < bin)
            at = middle + 1;
        else
            end = middle;

    constexpr int pixels = splat_tile * splat_tile;
    const auto pixel = [&](int p) {
        return IVec2(tile) * splat_tile + IVec2{p % splat_tile, p / splat_tile};
    };
    Vec4 sums[pixels]{};
    float passed[pixels], hidden_from[pixels];
    for (int p = 0; p < pixels; ++p)
        passed[p] = 1, hidden_from[p] = target.hidden_from(pixel(p), view);

    Uint32 blended = 0;
    for (int open = pixels; open > 0 && at < keys.size() && (keys[at] & 0xffff) == bin; ++at) {
        if ((keys[at] >> (16 + tile.y % 4 * 4 + tile.x % 4) & 1) == 0) continue;
        const ScreenSplat splat = screen[entries[at]];
        const Vec4 value{splat.red, splat.green, splat.blue, splat.depth};
        const float log2_opacity = splat.log2_opacity;
        float exponents[pixels]; // In a loop of their own, which the compiler vectorises.
        for (int p = 0; p < pixels; ++p) {
            const Vec2 d = Vec2(pixel(p)) - splat.centre;
            const float u = splat.a * d.x + splat.b * d.y, v = splat.c * d.y;
            exponents[p] = log2_opacity - u * u - v * v;
        }
        for (int p = 0; p < pixels; ++p) {
            if (exponents[p] < log2_least_alpha || splat.depth >= hidden_from[p]) continue;
            const float weight = passed[p] * min(exp2f(exponents[p]), most_alpha);
            if (passed[p] - weight < 1e-4f)
                hidden_from[p] = -INFINITY, --open;
            else
                sums[p] += weight * value, passed[p] -= weight;
        }
        ++blended;
    }
    for (int p = 0; p < pixels; ++p) target.write(pixel(p), view, sums[p], 1 - passed[p]);
    target.count_work(tile, view, blended);
}

/// Near is red and far is blue, over three octaves about `middle`.
BATON_KERNEL(paint_splat_depth, Index2 at, Surface<float> depth, float middle,
             Surface<Rgba16f> colour) {
    const float shade = clamp(0.5f - log2f(depth.read(at) / middle) / 3, 0, 1);
    colour.write(at, Vec4{colour_at(ColourMap::turbo, shade), 1} * colour.read(at).w);
}

/// From black for no splats to white for 4096.
BATON_KERNEL(paint_splat_work, Index2 at, Span2<const Uint32> work, Surface<Rgba16f> colour) {
    const float shade = min(log2f(1 + float(work[IVec2(at) / splat_tile]) / 8) / 9, 1.0f);
    colour.write(at, Vec4{colour_at(ColourMap::magma, shade), 1});
}

} // namespace baton::detail
