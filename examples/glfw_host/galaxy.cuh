#pragma once
#include <baton/kernel.hpp>

struct Star {
    baton::Vec2 position;
    baton::Vec3 light;
};

// Each star follows an ellipse, and larger ellipses are rotated further. Spiral arms appear where
// the ellipses crowd together.
BATON_KERNEL(orbit, baton::Index i, baton::Span<Star> stars, float twist, float time) {
    using namespace baton;
    Random random{1, i};
    const float size = random.uniform(), radius = 0.02f + size * (0.35f + 0.65f * size);
    const float angle = random.uniform(0, 2 * pi) + 0.12f * time / (0.1f + radius);
    const Vec2 p = radius * Vec2{cosf(angle), 0.7f * sinf(angle)};
    const Vec2 axis{cosf(twist * radius), sinf(twist * radius)};
    const Vec2 blur = 0.012f * Vec2{random.normal(), random.normal()};

    const Vec3 colour = mix(Vec3{1, 0.6f, 0.3f}, {0.25f, 0.5f, 1}, smoothstep(0, 0.5f, radius));
    const float brightness = random.uniform() < 0.01f ? 0.7f : 0.11f;
    stars[i] = {p.x * axis + p.y * Vec2{-axis.y, axis.x} + blur,
                brightness * smoothstep(1.05f, 0.7f, radius) * colour};
}
