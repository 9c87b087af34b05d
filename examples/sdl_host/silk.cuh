#pragma once
#include <baton/kernel.hpp>

// Bends the plane by ever finer waves, then colours it in bands.
BATON_KERNEL(weave, baton::Index2 at, baton::Surface<baton::Rgba8> picture, float time) {
    using namespace baton;
    Vec2 p = at.centred() * Vec2{3.2f, 1.8f};
    for (int wave = 0; wave < 4; ++wave) {
        const float frequency = 1 + 1.15f * float(wave);
        p.x += 0.7f / frequency * sinf(frequency * p.y + 0.4f * time + frequency);
        p.y += 0.7f / frequency * cosf(frequency * p.x - 0.3f * time);
    }
    const float fold = p.x + p.y, sheen = 0.5f + 0.5f * sinf(3 * fold);
    const Vec3 dye = mix(Vec3{0.05f, 0.45f, 0.6f}, {0.85f, 0.2f, 0.4f}, 0.5f + 0.5f * sinf(fold));
    const Vec3 colour = dye * (0.2f + 0.8f * sheen) + powf(sheen, 12) * Vec3{0.4f, 0.35f, 0.25f};
    picture.write(at, Vec4{colour, 1});
}
