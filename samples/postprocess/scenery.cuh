// What GL draws the scene from: the balls, the light on the floor, and the sky's cube map.
#pragma once

#include "ball.hpp"

#include <baton/kernel.hpp>

namespace postprocess {

using namespace baton;

inline constexpr int ring_count = 3, ring_balls = 12, lamp_count = 110;
inline constexpr int ball_count = 1 + ring_count * ring_balls + lamp_count;

/// Rings turn against each other, and a wave runs round each.
BATON_FN Ball ring_ball(int ring, int seat, float time) {
    const Vec4 paints[]{{1, 0.68f, 0.26f, 1},    {0.75f, 0.03f, 0.04f, 0},
                        {0.9f, 0.92f, 0.95f, 1}, {0.02f, 0.42f, 0.48f, 0},
                        {0.95f, 0.5f, 0.34f, 1}, {0.85f, 0.8f, 0.72f, 0}};
    const auto out = float(ring);
    const float around = 2 * pi * float(seat) / ring_balls,
                orbit = 1.75f + (0.8f + 0.15f * out) * out;
    const float angle = around + 0.8f * out + (ring % 2 == 0 ? time : -time) * 0.35f / orbit;
    const float radius = 0.3f - 0.035f * out, lift = max(sinf(2 * around + out - 1.1f * time), 0);
    return {{orbit * cosf(angle), radius + 0.45f * lift * lift, orbit * sinf(angle), radius},
            paints[(seat + 2 * ring) % 6]};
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
    const int seat = int(i) - 1;
    if (i == 0)
        balls[i] = {{0, 1.08f + 0.08f * sinf(0.8f * time), 0, 0.9f}, {0.92f, 0.92f, 0.95f, 1}};
    else if (seat < ring_count * ring_balls)
        balls[i] = ring_ball(seat / ring_balls, seat % ring_balls, time);
    else
        balls[i] = lamp(Random{seed, i}, time);
}

/// A ball covers the same share of a point's sky whether it shades it or shines on it.
BATON_KERNEL(light_floor, Index2 at, Span<const Ball> balls, Surface<Rgba16f> light) {
    const Vec2 place = at.centred() * (floor_side / 2);
    Vec3 lamps{};
    float open = 1;
    for (const Ball ball : balls) {
        const Vec3 way = ball.place.xyz() - Vec3{place.x, 0, place.y};
        const float nearness = inverse_sqrt(dot(way, way));
        const float share = ball.place.w * ball.place.w * way.y * nearness * nearness * nearness;
        if (ball.paint.w < 0)
            lamps += ball.paint.xyz() * share;
        else
            open *= 1 - share;
    }
    // The edge's texels are repeated out to the horizon, so they must all be alike.
    const float within = 1 - smoothstep(0.8f, 0.98f, length(at.centred()));
    const Vec3 dusk{0.012f, 0.016f, 0.032f};
    light.write(at, {mix(dusk, (dusk + 0.6f * lamps) * (open * open), within), 1});
}

BATON_FN float smooth_noise(Vec2 place) {
    const Vec2 cell = floor(place), part = place - cell, blend = part * part * (3 - 2 * part);
    const auto corner = [&](int x, int y) {
        return Random{Uint32(int(cell.x) + x), Uint32(int(cell.y) + y)}.uniform();
    };
    return mix(mix(corner(0, 0), corner(1, 0), blend.x), mix(corner(0, 1), corner(1, 1), blend.x),
               blend.y);
}

BATON_FN float rough_noise(Vec2 place) {
    float sum = 0, weight = 0.53f;
    for (int octave = 0; octave < 4; ++octave, weight /= 2) {
        sum += weight * smooth_noise(place);
        place = Vec2{1.7f * place.x - 1.2f * place.y, 1.2f * place.x + 1.7f * place.y};
    }
    return sum;
}

/// Dusk: a low sun, drifting clouds, far hills, and a moon where the balls' key light is.
BATON_FN Vec3 sky_light(Vec3 way, float time) {
    const float height = fabsf(way.y);
    const float from_sun = 1 - dot(way, normalize(Vec3{-0.2f, 0.06f, -1}));
    const float sunward = expf(-5 * from_sun), halo = expf(-70 * from_sun);
    const Vec3 horizon = mix(Vec3{0.42f, 0.17f, 0.26f}, Vec3{1.1f, 0.34f, 0.08f}, sunward);
    Vec3 light = mix(Vec3{0.012f, 0.03f, 0.1f}, Vec3{0.04f, 0.09f, 0.24f}, expf(-3 * height));
    light = mix(light, horizon, expf(-height * (4 + 12 * expf(-from_sun))));
    light += Vec3{1, 0.45f, 0.12f} * (0.4f * halo + 7 * expf(-6000 * from_sun));

    const Vec2 overhead = Vec2{way.x, way.z} * (1.5f / (height + 0.12f));
    const float cloud = smoothstep(0.48f, 0.8f, rough_noise(overhead + Vec2{0.05f * time, 7}));
    const Vec3 lit = mix(Vec3{0.5f, 0.25f, 0.32f}, Vec3{0.7f, 0.22f, 0.14f}, sunward);
    light = mix(light, lit * (0.4f + from_sun * 0.6f + halo),
                0.8f * cloud * smoothstep(0.02f, 0.12f, height));

    const float moon = 1 - dot(way, normalize(Vec3{0.62f, 0.7f, 0.35f}));
    light +=
        Vec3{0.8f, 0.85f, 1} * (9 * smoothstep(0.008f, 0.004f, moon) + 0.3f * expf(-14 * moon));
    if (height > 0.08f) return light;
    const float ridge = 0.075f * rough_noise(Vec2{way.x, way.z} * 5 + 3) - 0.012f;
    return mix(light, Vec3{0.02f, 0.02f, 0.05f} + 0.1f * horizon,
               smoothstep(0.003f, -0.003f, height - ridge));
}

/// Faces are in GL's order. Outer texels lie on the cube's edges, so that faces meet with no seam.
BATON_KERNEL(paint_sky, Index2 at, Surface<Rgba16f> texels, int face, float time) {
    const Vec2 on = 2 * Vec2(IVec2(at)) / Vec2(at.size() - 1) - 1;
    const Vec3 ways[]{{1, -on.y, -on.x}, {-1, -on.y, on.x}, {on.x, 1, on.y},
                      {on.x, -1, -on.y}, {on.x, -on.y, 1},  {-on.x, -on.y, -1}};
    const Vec3 way = normalize(ways[face]);
    // The floor hides the lower half.
    texels.write(at, {way.y < -0.05f ? Vec3{} : sky_light(way, time), 1});
}

} // namespace postprocess
