// The test chart: a landscape with grain and specks, above patterns for detail, colour and tone.
#pragma once

#include <baton/kernel.hpp>

namespace filters::chart {

using namespace baton;

inline constexpr float two_pi = 6.2831853f, horizon = 0.56f, shore = 0.8f;

BATON_FN float hash(int x, int y) {
    return Random{Uint64(y), Index(x + 4096)}.uniform();
}

BATON_FN Vec3 hue(float t) {
    return 0.55f + 0.45f * cos(two_pi * (t + Vec3{0, 0.67f, 0.33f}));
}

/// A mountain ridge's height, from 0 to 1: five octaves of linearly interpolated value noise.
BATON_FN float ridge(float x, int seed) {
    float height = 0, amplitude = 0.55f;
    for (int octave = 0; octave < 5; ++octave, x *= 2.3f, amplitude *= 0.43f) {
        const int cell = int(floorf(x));
        height +=
            amplitude * mix(hash(cell, seed + octave), hash(cell + 1, seed + octave), fract(x));
    }
    return height;
}

/// `p` is measured from the middle of the horizon, with y upward.
BATON_FN Vec3 land_and_sky(Vec2 p) {
    // Four mountain ranges, the nearest first.
    for (int range = 3; range >= 0; --range) {
        const float near = float(range) / 3, valley = smoothstep(0.02f * near, 0.9f, abs(p.x));
        const float foot = 0.07f - 0.075f * near;
        const float rise = 0.1f - 0.08f * near + (0.36f - 0.24f * near) * valley;
        if (p.y > foot + rise) continue;
        const float top = foot + rise * ridge(p.x * (3.4f + near), 10 * range + 31);
        if (p.y > top) continue;
        const Vec3 rock = mix(Vec3{0.6f, 0.25f, 0.47f}, Vec3{0.05f, 0.06f, 0.2f}, near);
        return mix(rock, Vec3{0.98f, 0.5f, 0.45f}, 0.3f * smoothstep(0, 0.25f, top - p.y));
    }

    // The sky's gradient.
    Vec3 sky = mix(Vec3{1, 0.68f, 0.36f}, Vec3{0.86f, 0.3f, 0.5f}, smoothstep(0.05f, 0.32f, p.y));
    sky = mix(sky, Vec3{0.1f, 0.1f, 0.36f}, smoothstep(0.2f, 0.62f, p.y));

    // The sun, with horizontal gaps across its lower part.
    const float from_sun = length(p - Vec2{0, 0.27f});
    const bool in_gap = fract(p.y * 42) < (0.29f - p.y) * 3.2f;
    if (from_sun < 0.2f && !in_gap)
        return mix(Vec3{1, 0.82f, 0.5f}, Vec3{1, 0.98f, 0.82f}, smoothstep(0.1f, 0.4f, p.y));

    // At most one star in each cell of a grid.
    const Vec2 cell = floor(p * 26);
    const int x = int(cell.x), y = int(cell.y);
    const Vec2 star = cell + 0.2f + 0.6f * Vec2{hash(x, y + 100), hash(x, y + 200)};
    if (length(p * 26 - star) < (0.04f + 0.3f * p.y - 0.12f) * hash(x, y) * hash(x, y))
        return Vec3(1);

    // The sun's glow.
    return sky + Vec3{0.3f, 0.18f, 0.08f} * expf(-9 * max(from_sun - 0.2f, 0.0f));
}

/// The landscape's reflection, distorted by ripples.
BATON_FN Vec3 lake(Vec2 p) {
    const float ripple = sinf(9 / (0.06f + p.y) + 2 * sinf(7 * p.x + 40 * p.y));
    const Vec3 mirrored = land_and_sky({p.x + 0.12f * p.y * ripple, p.y * (1.7f + 0.1f * ripple)});
    return mirrored * mix(Vec3{0.9f, 0.8f, 0.85f}, Vec3{0.95f, 0.62f, 0.55f}, 4 * p.y) +
           Vec3{0, 0.02f, 0.06f};
}

/// One of five round test patterns. `p` lies within the unit circle.
BATON_FN Vec3 test_pattern(int which, Vec2 p, Random& random) {
    const float radius = length(p), angle = atan2f(p.y, p.x);
    const Vec3 ink{0.06f, 0.08f, 0.16f}, paper{0.95f, 0.94f, 0.9f};
    switch (which) {
    case 0: return sinf(24 * angle) > 0 ? paper : ink;
    case 1: return mix(paper, hue(floorf(12 * angle / two_pi) / 12), ceilf(4 * radius) / 4);
    case 2: return mix(ink, Vec3{0.5f, 0.9f, 0.95f}, 0.5f + 0.5f * cosf(60 * radius * radius));
    case 3: { // A noisy ball.
        const float light = dot(Vec3{p, sqrtf(1 - radius * radius)}, Vec3{-0.45f, -0.55f, 0.7f});
        return Vec3{1, 0.55f, 0.3f} * (0.2f + 0.8f * max(light, 0.0f)) +
               0.6f * powf(max(light, 0.0f), 40) + 0.14f * random.normal();
    }
    default: { // Squares that bulge.
        const Vec2 square = floor(p * 3.2f / (0.35f + sqrtf(1 - 0.9f * radius * radius)));
        return int(square.x + square.y) % 2 == 0 ? Vec3{0.55f, 0.45f, 0.95f} : paper;
    }
    }
}

/// `p` is measured from the middle of the top edge. The chart is 1.6 wide and 1.2 high.
BATON_FN Vec3 colour_at(Vec2 p, Random& random) {
    if (p.y < shore)
        return 0.02f * random.normal() +
               (p.y < horizon ? land_and_sky({p.x, horizon - p.y}) : lake({p.x, p.y - horizon}));
    const float across = p.x / 1.6f + 0.5f;
    if (p.y > 1.155f) return Vec3(floorf(16 * across) / 15);
    if (p.y > 1.11f) return hue(floorf(16 * across) / 16);
    const int which = int(5 * across);
    const Vec2 within = (p - Vec2{0.32f * float(which - 2), 0.955f}) / 0.125f;
    return length(within) < 1 ? test_pattern(which, within, random) : Vec3{0.07f, 0.08f, 0.14f};
}

/// Averages four samples for each pixel.
BATON_KERNEL(paint_chart, Index2 at, Span2<Rgba8> chart) {
    Random random{7, at.linear()};
    Vec3 sum{};
    for (int i = 0; i < 4; ++i) {
        const Vec2 offset{(float(i) + 0.5f) / 4, (float((2 * i + 1) % 5) + 0.5f) / 4};
        const Vec2 p = (Vec2(IVec2(at)) + offset) * (1.2f / float(at.height));
        sum += colour_at(p - Vec2{0.8f, 0}, random);
    }
    chart[at] = Rgba8(Vec4{sum / 4, 1});
}

} // namespace filters::chart
