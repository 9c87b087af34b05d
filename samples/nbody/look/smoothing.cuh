// Adaptive smoothing: a map of sums is blurred as widely as it takes to gather enough bodies. In
// such a map, x is the sum of their weights and w that of the squares, which together count them.
#pragma once

#include <baton/kernel.hpp>

namespace nbody {

using baton::Index2, baton::IVec2, baton::Span2, baton::Vec2, baton::Vec4;

/// A weighted sum of `taps` by `taps` pixels from `first` on, clamped to the edges.
template <int taps>
BATON_FN Vec4 filtered(Span2<const Vec4> map, IVec2 first, const float (&across)[taps],
                       const float (&up)[taps]) {
    Vec4 sum{};
    for (int y = 0; y < taps; ++y)
        for (int x = 0; x < taps; ++x)
            sum += across[x] * up[y] * map[min(max(first + IVec2{x, y}, IVec2(0)), map.size() - 1)];
    return sum;
}

BATON_KERNEL(halve_map, Index2 at, Span2<const Vec4> fine, Span2<Vec4> coarse) {
    const float tent[]{0.125f, 0.375f, 0.375f, 0.125f};
    coarse[at] = filtered(fine, 2 * IVec2(at) - 1, tent, tent);
}

/// A map at twice its size.
BATON_FN Vec4 enlarged(Span2<const Vec4> coarse, IVec2 at) {
    const Vec2 second = 0.75f - 0.5f * Vec2(IVec2{at.x & 1, at.y & 1});
    return filtered<2>(coarse, (at + 1) / 2 - 1, {1 - second.x, second.x},
                       {1 - second.y, second.y});
}

/// Takes a level's detail where it has enough bodies to be more than noise, and else the smooth
/// sums of the levels above. `enough` is that many, for each pixel of the finest level.
BATON_FN Vec4 smoothed(Span2<const Vec4> fine, Span2<const Vec4> coarse, IVec2 at, float enough) {
    const Vec4 wide = enlarged(coarse, at);
    const float detail = baton::smoothstep(0.25f * enough, enough, wide.x * wide.x / wide.w);
    if (detail == 0) return wide;
    const float tent[]{0.25f, 0.5f, 0.25f};
    return baton::mix(wide, filtered(fine, at - 1, tent, tent), detail);
}

BATON_KERNEL(smooth_map, Index2 at, Span2<const Vec4> fine, Span2<const Vec4> coarse, float enough,
             Span2<Vec4> result) {
    result[at] = smoothed(fine, coarse, at, enough);
}

} // namespace nbody
