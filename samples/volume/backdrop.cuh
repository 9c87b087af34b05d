#pragma once

#include <baton/kernel.hpp>

namespace volume {

using namespace baton;

/// Puts a dark blue vignette behind the marched pixels.
BATON_KERNEL(add_backdrop, Index2 at, Span2<Rgba16f> pixels) {
    const Vec4 light(pixels[at]);
    const Vec3 backdrop = mix(Vec3{0.010f, 0.013f, 0.026f}, Vec3{0.002f, 0.0025f, 0.005f},
                              smoothstep(0, 1.4f, length(at.centred())));
    pixels[at] = Rgba16f(Vec4{light.xyz() + (1 - light.w) * backdrop, 1});
}

} // namespace volume
