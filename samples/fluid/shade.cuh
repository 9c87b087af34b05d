// Lights the dye as if its amount were a height, so that each fold shows.
#pragma once

#include <baton/kernel.hpp>

namespace fluid {

/// The picture shows the fraction `visible` of the domain, about its centre. `texel` is the
/// distance over which a slope is measured.
BATON_KERNEL(shade_dye, baton::Index2 at, baton::Texture<baton::Vec4> dye, baton::Vec2 visible,
             float texel, float relief, baton::Surface<baton::Rgba16f> picture) {
    using namespace baton;

    // Find the normal by finite differences.
    const Vec2 position = 0.5f + 0.5f * visible * at.centred();
    const Vec4 here = dye.sample(position);
    const auto rise = [&](Vec2 step) {
        return sqrtf(dye.sample(position + step).w) - sqrtf(here.w);
    };
    const Vec2 slope = Vec2{rise({texel, 0}), rise({0, texel})} * (0.012f * relief / texel);
    const Vec3 normal = normalize(Vec3{-slope, 1});

    // Blinn-Phong lighting, with a specular exponent of 32.
    const float diffuse = 0.25f + baton::max(dot(normal, Vec3{-0.45f, 0.55f, 0.7f}), 0);
    float specular = baton::max(dot(normal, Vec3{-0.36f, 0.44f, 0.8226f}), 0);
    for (int i = 0; i < 5; ++i) specular *= specular;

    // Square the colour, so that mixed colours stay rich and do not turn grey.
    const Vec3 colour = here.xyz() * here.xyz() * (2.6f / (sqrtf(here.w) + 0.05f));
    const Vec3 light = colour * (diffuse + specular) + 0.5f * specular * here.w * here.w;
    picture.write(at, {light + Vec3{0.002f, 0.003f, 0.007f}, 1});
}

} // namespace fluid
