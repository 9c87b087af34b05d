// The kernels that make GL's inputs: the balls, the floor's light map and the sky's cube map.
#pragma once

#include "ball.hpp"

#include <baton/kernel.hpp>

namespace postprocess {

using namespace baton;

inline constexpr int ring_count = 3, ring_balls = 12, lamp_count = 110;
inline constexpr int ball_count = 1 + ring_count * ring_balls + lamp_count;

/// Neighbouring rings rotate in opposite directions, and a wave runs around each.
BATON_FN Ball ring_ball(int ring, int slot, float time) {
    const Vec4 materials[]{{1, 0.68f, 0.26f, 1},    {0.75f, 0.03f, 0.04f, 0},
                           {0.9f, 0.92f, 0.95f, 1}, {0.02f, 0.42f, 0.48f, 0},
                           {0.95f, 0.5f, 0.34f, 1}, {0.85f, 0.8f, 0.72f, 0}};
    const auto ring_number = float(ring);
    const float around = 2 * pi * float(slot) / ring_balls,
                orbit = 1.75f + (0.8f + 0.15f * ring_number) * ring_number;
    const float angle =
        around + 0.8f * ring_number + (ring % 2 == 0 ? time : -time) * 0.35f / orbit;
    const float radius = 0.3f - 0.035f * ring_number,
                lift = max(sinf(2 * around + ring_number - 1.1f * time), 0);
    return {{orbit * cosf(angle), radius + 0.45f * lift * lift, orbit * sinf(angle), radius},
            materials[(slot + 2 * ring) % 6]};
}

BATON_FN Ball lamp(Random random, float time) {
    const float orbit = random.uniform(2.2f, 10), phase = random.uniform(0, 2 * pi);
    const float angle = random.uniform(0, 2 * pi) + time * 0.25f / orbit, high = random.uniform();
    const float height = 0.4f + 2.8f * high * high + 0.22f * sinf(phase + 0.6f * time);
    const Vec3 colour = random.uniform() < 0.25f ? Vec3{0.15f, 0.6f, 1}
                                                 : Vec3{1, random.uniform(0.3f, 0.55f), 0.1f};
    return {{orbit * cosf(angle), height, orbit * sinf(angle), 0.02f + 0.002f * orbit},
            {colour * (10 + 5 * sinf(3 * phase + time)), -1}};
}

BATON_KERNEL(move_balls, Index i, Span<Ball> balls, float time, Uint64 seed) {
    const int slot = int(i) - 1;
    if (i == 0)
        balls[i] = {{0, 1.08f + 0.08f * sinf(0.8f * time), 0, 0.9f}, {0.92f, 0.92f, 0.95f, 1}};
    else if (slot < ring_count * ring_balls)
        balls[i] = ring_ball(slot / ring_balls, slot % ring_balls, time);
    else
        balls[i] = lamp(Random{seed, i}, time);
}

/// Writes the floor's light map. One form factor serves for a ball's shadow and for a lamp's light.
BATON_KERNEL(light_floor, Index2 at, Span<const Ball> balls, Surface<Rgba16f> light) {
    // Sum the lamps' light, and multiply the balls' occlusion.
    const Vec2 position = at.centred() * (floor_side / 2);
    Vec3 lamps{};
    float visibility = 1;
    for (const Ball ball : balls) {
        const Vec3 to_ball = ball.sphere.xyz() - Vec3{position.x, 0, position.y};
        const float inverse_distance = inverse_sqrt(dot(to_ball, to_ball));
        const float form_factor = ball.sphere.w * ball.sphere.w * to_ball.y * inverse_distance *
                                  inverse_distance * inverse_distance;
        if (ball.material.w < 0)
            lamps += ball.material.xyz() * form_factor;
        else
            visibility *= 1 - form_factor;
    }

    // Fade to a constant, since the edge's texels are repeated out to the horizon.
    const float fade = 1 - smoothstep(0.8f, 0.98f, length(at.centred()));
    const Vec3 dusk{0.012f, 0.016f, 0.032f};
    light.write(at, {mix(dusk, (dusk + 0.6f * lamps) * (visibility * visibility), fade), 1});
}

BATON_FN float value_noise(Vec2 position) {
    const Vec2 cell = floor(position), fraction = position - cell,
               blend = fraction * fraction * (3 - 2 * fraction);
    const auto corner = [&](int x, int y) {
        return Random{Uint32(int(cell.x) + x), Uint32(int(cell.y) + y)}.uniform();
    };
    return mix(mix(corner(0, 0), corner(1, 0), blend.x), mix(corner(0, 1), corner(1, 1), blend.x),
               blend.y);
}

BATON_FN float fractal_noise(Vec2 position) {
    float sum = 0, weight = 0.53f;
    for (int octave = 0; octave < 4; ++octave, weight /= 2) {
        sum += weight * value_noise(position);
        position =
            Vec2{1.7f * position.x - 1.2f * position.y, 1.2f * position.x + 1.7f * position.y};
    }
    return sum;
}

/// Dusk: a low sun, drifting clouds, far hills, and a moon where the balls' key light is.
BATON_FN Vec3 sky_light(Vec3 direction, float time) {
    // The sky's gradient, and the sun.
    const float height = fabsf(direction.y);
    const float from_sun = 1 - dot(direction, normalize(Vec3{-0.2f, 0.06f, -1}));
    const float sunward = expf(-5 * from_sun), halo = expf(-70 * from_sun);
    const Vec3 horizon = mix(Vec3{0.42f, 0.17f, 0.26f}, Vec3{1.1f, 0.34f, 0.08f}, sunward);
    Vec3 light = mix(Vec3{0.012f, 0.03f, 0.1f}, Vec3{0.04f, 0.09f, 0.24f}, expf(-3 * height));
    light = mix(light, horizon, expf(-height * (4 + 12 * expf(-from_sun))));
    light += Vec3{1, 0.45f, 0.12f} * (0.4f * halo + 7 * expf(-6000 * from_sun));

    // Clouds, on a plane overhead.
    const Vec2 overhead = Vec2{direction.x, direction.z} * (1.5f / (height + 0.12f));
    const float cloud = smoothstep(0.48f, 0.8f, fractal_noise(overhead + Vec2{0.05f * time, 7}));
    const Vec3 lit = mix(Vec3{0.5f, 0.25f, 0.32f}, Vec3{0.7f, 0.22f, 0.14f}, sunward);
    light = mix(light, lit * (0.4f + from_sun * 0.6f + halo),
                0.8f * cloud * smoothstep(0.02f, 0.12f, height));

    // The moon.
    const float moon = 1 - dot(direction, normalize(Vec3{0.62f, 0.7f, 0.35f}));
    light +=
        Vec3{0.8f, 0.85f, 1} * (9 * smoothstep(0.008f, 0.004f, moon) + 0.3f * expf(-14 * moon));

    // Hills, along the horizon.
    if (height > 0.08f) return light;
    const float ridge = 0.075f * fractal_noise(Vec2{direction.x, direction.z} * 5 + 3) - 0.012f;
    return mix(light, Vec3{0.02f, 0.02f, 0.05f} + 0.1f * horizon,
               smoothstep(0.003f, -0.003f, height - ridge));
}

/// Faces are in GL's order. Outer texels lie on the cube's edges, so that faces meet with no seam.
BATON_KERNEL(paint_sky, Index2 at, Surface<Rgba16f> texels, int face, float time) {
    const Vec2 uv = 2 * Vec2(IVec2(at)) / Vec2(at.size() - 1) - 1;
    const Vec3 directions[]{{1, -uv.y, -uv.x}, {-1, -uv.y, uv.x}, {uv.x, 1, uv.y},
                            {uv.x, -1, -uv.y}, {uv.x, -uv.y, 1},  {-uv.x, -uv.y, -1}};
    const Vec3 direction = normalize(directions[face]);
    // The floor hides the lower half.
    texels.write(at, {direction.y < -0.05f ? Vec3{} : sky_light(direction, time), 1});
}

} // namespace postprocess
