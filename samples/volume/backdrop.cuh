#pragma once

#include <baton/kernel.hpp>

namespace volume {

using namespace baton;

/// Puts a dark blue vignette behind the marched pixels.
BATON_FN Rgba16f over_backdrop(Index2 at, Vec4 light) {
    const Vec3 backdrop = mix(Vec3{0.010f, 0.013f, 0.026f}, Vec3{0.002f, 0.0025f, 0.005f},
                              smoothstep(0, 1.4f, length(at.centred())));
    return Rgba16f(Vec4{light.xyz() + (1 - light.w) * backdrop, 1});
}

BATON_KERNEL(add_backdrop, Index2 at, Span2<const Rgba16f> marched, Surface<Rgba16f> picture) {
    picture.write(at, Vec4(over_backdrop(at, Vec4(marched[at]))));
}

BATON_KERNEL(add_backdrop_in_place, Index2 at, Span2<Rgba16f> pixels) {
    pixels[at] = over_backdrop(at, Vec4(pixels[at]));
}

} // namespace volume
