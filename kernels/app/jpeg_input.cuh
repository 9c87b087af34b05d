// Prepares a finished frame for an encoder.
#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// For a pixel that is `halves` half pixels of the frame wide.
BATON_FN IVec2 shrunk_size(IVec2 size, int halves) {
    return max(2 * size / halves, IVec2(1));
}

/// The mean of what that pixel covers. The frame's row 0 is its bottom, and the result's its top.
BATON_FN Vec<Uint8, 3> shrunk_pixel(Span2<const Rgba8> frame, IVec2 at, int halves) {
    const int step = halves % 2 == 0 ? 2 : 1, count = halves / step * (halves / step);
    IVec3 sum(count / 2);
    for (int y = 0; y < halves; y += step)
        for (int x = 0; x < halves; x += step) {
            const IVec2 from = min((at * halves + IVec2{x, y}) / 2, frame.size() - 1);
            const Rgba8 pixel = frame[{from.x, frame.size().y - 1 - from.y}];
            sum += IVec3{pixel.x.bits, pixel.y.bits, pixel.z.bits};
        }
    return Vec<Uint8, 3>(count == 1 ? sum : sum / count);
}

BATON_KERNEL(shrink_frame, Index2 at, Span2<const Rgba8> frame, int halves,
             Span<Vec<Uint8, 3>> rgb) {
    rgb[at.linear()] = shrunk_pixel(frame, at, halves);
}

BATON_KERNEL(compare_frames, Index i, Span<const Rgba8> a, Span<const Rgba8> b, int* differs) {
    if (bits_as<Uint32>(a[i]) != bits_as<Uint32>(b[i]) && *differs == 0) atomic_max(*differs, 1);
}

} // namespace baton::detail
