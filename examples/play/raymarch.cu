// A carved golden ball and its moons over still water at dusk. Drag to go round, scroll to come
// near.
#include <baton/play.hpp>

using namespace baton;

BATON_SLIDER(carving, 7, 2, 14);
BATON_SLIDER(sun_height, 0.06f, 0.02f, 0.8f);
BATON_SLIDER(ripples, 0.5f, 0, 2);

/// What moves, worked out once for each pixel.
struct World {
    Vec3 sun, moons[3];
    Mat3 turn;
    float time;
};

constexpr float water_level = -1.3f, reach = 2.1f, moon_size = 0.19f;

/// Never more than the distance to the ball: a shell, of which only a gyroid's walls are left.
float to_ball(const World& world, Vec3 p) {
    const float shell = abs(length(p) - 0.94f) - 0.05f;
    if (shell > 0.15f) return shell;
    const Vec3 q = world.turn * p * carving;
    const float walls = (abs(dot(sin(q), cos(Vec3{q.y, q.z, q.x}))) - 0.45f) * 0.6f / carving;
    const float blend = max(0.06f - abs(shell - walls), 0);
    return max(shell, walls) + blend * blend / 0.24f; // Rounds the edge where they meet.
}

float to_core(Vec3 p) {
    return length(p) - 0.62f;
}

float to_scene(const World& world, Vec3 p) {
    float nearest = min(to_ball(world, p), to_core(p));
    for (const Vec3 moon : world.moons) nearest = min(nearest, length(p - moon) - moon_size);
    return nearest;
}

/// How far a ray goes before it meets something, or -1. All lies within `reach` of the middle.
float march(const World& world, Vec3 from, Vec3 way) {
    const float middle = -dot(from, way);
    const float room = middle * middle - dot(from, from) + reach * reach;
    if (room < 0) return -1;
    float far = max(middle - sqrt(room), 0);
    for (int i = 0; i < 120 && far < middle + sqrt(room); ++i) {
        const float gap = to_scene(world, from + way * far);
        if (gap < 5e-4f) return far;
        far += gap;
    }
    return -1;
}

Vec3 normal_at(const World& world, Vec3 p) {
    Vec3 sum(0);
    for (int i = 0; i < 4; ++i) {
        const Vec3 corner{i & 1 ? 1.f : -1.f, i & 2 ? 1.f : -1.f, i % 3 ? -1.f : 1.f};
        sum += corner * to_scene(world, p + 1e-3f * corner);
    }
    return normalize(sum);
}

Vec3 sky(const World& world, Vec3 way) {
    const float up = abs(way.y), away = 1 - dot(way, world.sun);
    Vec3 light = mix(Vec3{0.015f, 0.04f, 0.13f}, Vec3{0.16f, 0.2f, 0.38f}, expf(-3 * up));
    light += Vec3{1.1f, 0.33f, 0.14f} * expf(-7 * up - 1.2f * away);
    light +=
        Vec3{1.2f, 0.6f, 0.2f} * (0.7f * expf(-30 * away) + 6 * smoothstep(5e-4f, 2e-4f, away));
    return light;
}

/// Follows a ray through a few mirrorings.
Vec3 trace(const World& world, Vec3 from, Vec3 way) {
    const Vec3 ember{3.0f, 0.75f, 0.13f};
    Vec3 light(0), carried(1);
    for (int bounce = 0; bounce < 4; ++bounce) {
        const float to_water = way.y < 0 ? (water_level - from.y) / way.y : -1;
        const float to_solid = march(world, from, way);
        const bool wet = to_water > 0 && (to_solid < 0 || to_water < to_solid);
        if (!wet && to_solid < 0) break;
        const Vec3 p = from + way * (wet ? to_water : to_solid);

        Vec3 normal, tint;
        if (wet) {
            const float radius = length(Vec2{p.x, p.z}) + 1e-3f;
            const float ring = 0.06f * sin(7 * radius - 2 * world.time) * expf(-0.25f * radius);
            const Vec3 swell{sin(2.3f * p.x + 1.1f * p.z + world.time), 0,
                             sin(2.9f * p.z - 1.7f * p.x + 0.8f * world.time)};
            const Vec3 tilt =
                Vec3{p.x, 0, p.z} * (ring / radius) + swell * (0.03f / (1 + 0.1f * radius));
            normal = normalize(Vec3{0, 1, 0} + ripples * tilt);
            tint = {0.16f, 0.24f, 0.28f};
        } else {
            normal = normal_at(world, p);
            if (to_core(p) < 0.01f) return light + carried * ember * (0.25f - dot(way, normal));
            const bool gold = length(p) < 1.1f;
            tint = gold ? Vec3{0.95f, 0.62f, 0.25f} : Vec3{0.75f, 0.8f, 0.85f};
            const float facing_core = max(-dot(normal, normalize(p)), 0);
            light += carried * tint *
                     (ember * (0.1f * facing_core / dot(p, p)) + 0.012f * (1 + normal.y));
        }
        carried *= mix(tint, Vec3(1), powf(clamp(1 + dot(way, normal), 0, 1), 5));
        way -= 2 * dot(way, normal) * normal;
        if (wet) way.y = abs(way.y);
        from = p + 4e-3f * normal;
    }
    return light + carried * sky(world, way);
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    World world{normalize(Vec3{-0.45f, sun_height, -1}),
                {},
                rotation(normalize(Vec3{0.3f, 1, 0.2f}), 0.2f * play.time),
                play.time};
    for (int i = 0; i < 3; ++i) {
        const float angle = 0.35f * play.time + 2 * pi * i / 3;
        world.moons[i] = 1.7f * Vec3{cos(angle), 0.3f * sin(angle + 1), sin(angle)};
    }

    const float yaw = float(play.centre.x),
                pitch = clamp(0.02f + 0.6f * float(play.centre.y), -0.1f, 1.4f);
    const Vec3 back{sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    const Vec3 right{cos(yaw), 0, -sin(yaw)}, up = cross(back, right);
    const Vec3 eye = back * clamp(6.2f / float(play.zoom), 2.2f, 9);

    // Each frame aims at another part of the pixel, and a little of the last ones is kept.
    const Vec2 aim = fract(Vec2{0.7549f, 0.5698f} * float(play.frame % 256) + 0.5f);
    const Vec2 lens = (2 * (Vec2(IVec2(at)) + aim) - Vec2(at.size())) / float(at.height);
    const Vec3 light =
        trace(world, eye, normalize(lens.x * right + (lens.y - 0.22f) * up - 2.6f * back));
    const Vec4 colour{sqrt(1 - exp(-1.3f * light)), 1};
    const float fresh = clamp(20 * play.delta, max(1.0f / (play.settled + 1), 0.3f), 1);
    image[at] = mix(play.previous[at], colour, fresh);
}
