// A carved golden ball and its moons over still water at dusk. Drag to orbit and scroll to zoom.
#include <baton/play.hpp>

using namespace baton;

BATON_SLIDER(carving, 7, 2, 14);
BATON_SLIDER(sun_height, 0.06f, 0.02f, 0.8f);
BATON_SLIDER(ripples, 0.5f, 0, 2);

/// The animated parts of the scene, computed once for each pixel.
struct World {
    Vec3 sun, moons[3];
    Mat3 spin;
    float time;
};

constexpr float water_level = -1.3f, bounding_radius = 2.1f, moon_size = 0.19f;

/// A lower bound on the distance to the ball: a spherical shell, intersected with a gyroid's walls.
float to_ball(const World& world, Vec3 p) {
    const float shell = abs(length(p) - 0.94f) - 0.05f;
    if (shell > 0.15f) return shell;
    const Vec3 q = world.spin * p * carving;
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

/// Sphere tracing: the distance along a ray to its first hit, or -1. The whole scene lies within
/// `bounding_radius` of the origin.
float march(const World& world, Vec3 from, Vec3 direction) {
    const float middle = -dot(from, direction);
    const float discriminant =
        middle * middle - dot(from, from) + bounding_radius * bounding_radius;
    if (discriminant < 0) return -1;
    float t = max(middle - sqrt(discriminant), 0);
    for (int i = 0; i < 120 && t < middle + sqrt(discriminant); ++i) {
        const float gap = to_scene(world, from + direction * t);
        if (gap < 5e-4f) return t;
        t += gap;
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

Vec3 sky(const World& world, Vec3 direction) {
    const float up = abs(direction.y), away = 1 - dot(direction, world.sun);
    Vec3 light = mix(Vec3{0.015f, 0.04f, 0.13f}, Vec3{0.16f, 0.2f, 0.38f}, expf(-3 * up));
    light += Vec3{1.1f, 0.33f, 0.14f} * expf(-7 * up - 1.2f * away);
    light +=
        Vec3{1.2f, 0.6f, 0.2f} * (0.7f * expf(-30 * away) + 6 * smoothstep(5e-4f, 2e-4f, away));
    return light;
}

/// Follows a ray through a few reflections.
Vec3 trace(const World& world, Vec3 from, Vec3 direction) {
    const Vec3 ember{3.0f, 0.75f, 0.13f};
    Vec3 light(0), throughput(1);
    for (int bounce = 0; bounce < 4; ++bounce) {
        // Find the nearest hit.
        const float to_water = direction.y < 0 ? (water_level - from.y) / direction.y : -1;
        const float to_solid = march(world, from, direction);
        const bool hit_water = to_water > 0 && (to_solid < 0 || to_water < to_solid);
        if (!hit_water && to_solid < 0) break;
        const Vec3 p = from + direction * (hit_water ? to_water : to_solid);

        // Find its normal and colour, and add the light of the glowing core.
        Vec3 normal, tint;
        if (hit_water) {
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
            if (to_core(p) < 0.01f)
                return light + throughput * ember * (0.25f - dot(direction, normal));
            const bool gold = length(p) < 1.1f;
            tint = gold ? Vec3{0.95f, 0.62f, 0.25f} : Vec3{0.75f, 0.8f, 0.85f};
            const float facing_core = max(-dot(normal, normalize(p)), 0);
            light += throughput * tint *
                     (ember * (0.1f * facing_core / dot(p, p)) + 0.012f * (1 + normal.y));
        }

        // Reflect, with Schlick's Fresnel term.
        throughput *= mix(tint, Vec3(1), powf(clamp(1 + dot(direction, normal), 0, 1), 5));
        direction -= 2 * dot(direction, normal) * normal;
        if (hit_water) direction.y = abs(direction.y);
        from = p + 4e-3f * normal;
    }
    return light + throughput * sky(world, direction);
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    // Animate the scene.
    World world{normalize(Vec3{-0.45f, sun_height, -1}),
                {},
                rotation(normalize(Vec3{0.3f, 1, 0.2f}), 0.2f * play.time),
                play.time};
    for (int i = 0; i < 3; ++i) {
        const float angle = 0.35f * play.time + 2 * pi * i / 3;
        world.moons[i] = 1.7f * Vec3{cos(angle), 0.3f * sin(angle + 1), sin(angle)};
    }

    // Place the camera.
    const float yaw = float(play.centre.x),
                pitch = clamp(0.02f + 0.6f * float(play.centre.y), -0.1f, 1.4f);
    const Vec3 back{sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    const Vec3 right{cos(yaw), 0, -sin(yaw)}, up = cross(back, right);
    const Vec3 eye = back * clamp(6.2f / float(play.zoom), 2.2f, 9);

    // Trace a ray through a jittered point of the pixel, and blend it with earlier frames.
    const Vec2 jitter = fract(Vec2{0.7549f, 0.5698f} * float(play.frame % 256) + 0.5f);
    const Vec2 screen = (2 * (Vec2(IVec2(at)) + jitter) - Vec2(at.size())) / float(at.height);
    const Vec3 light =
        trace(world, eye, normalize(screen.x * right + (screen.y - 0.22f) * up - 2.6f * back));
    const Vec4 colour{sqrt(1 - exp(-1.3f * light)), 1};
    const float blend = clamp(20 * play.delta, max(1.0f / (play.settled + 1), 0.3f), 1);
    image[at] = mix(play.previous[at], colour, blend);
}
