// Lights the dye as if its amount were a height, so that each fold shows.
#pragma once

#include <baton/kernel.hpp>

namespace fluid {

/// The picture shows `shown` of the square, about its centre. `reach` is the distance over which a
/// slope is measured.
BATON_KERNEL(shade_dye, baton::Index2 at, baton::Texture<baton::Vec4> dye, baton::Vec2 shown,
             float reach, float relief, baton::Surface<baton::Rgba16f> picture) {
    using namespace baton;
    const Vec2 place = 0.5f + 0.5f * shown * at.centred();
    const Vec4 here = dye.sample(place);
    const auto rise = [&](Vec2 step) { return sqrtf(dye.sample(place + step).w) - sqrtf(here.w); };
    const Vec2 slope = Vec2{rise({reach, 0}), rise({0, reach})} * (0.012f * relief / reach);
    const Vec3 normal = normalize(Vec3{-slope, 1});

    const float lit = 0.25f + baton::max(dot(normal, Vec3{-0.45f, 0.55f, 0.7f}), 0);
    float gleam = baton::max(dot(normal, Vec3{-0.36f, 0.44f, 0.8226f}), 0);
    for (int i = 0; i < 5; ++i) gleam *= gleam;

    // Squared, so that where colours mix they stay rich and do not turn grey.
    const Vec3 colour = here.xyz() * here.xyz() * (2.6f / (sqrtf(here.w) + 0.05f));
    const Vec3 light = colour * (lit + gleam) + 0.5f * gleam * here.w * here.w;
    picture.write(at, {light + Vec3{0.002f, 0.003f, 0.007f}, 1});
}

} // namespace fluid
