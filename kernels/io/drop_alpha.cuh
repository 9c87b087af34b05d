#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

BATON_KERNEL(drop_alpha, Index i, Span<const Rgba8> pixels, Span<Vec<Uint8, 3>> rgb,
             int* had_alpha) {
    const Rgba8 pixel = pixels[i];
    rgb[i] = {pixel.x.bits, pixel.y.bits, pixel.z.bits};
    if (pixel.w.bits != 255 && *had_alpha == 0) atomic_max(*had_alpha, 1);
}

} // namespace baton::detail
