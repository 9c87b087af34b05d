// The field of the metaballs, and the light on the surface and the floor.
#pragma once

#include "balls.hpp"

#include <baton/draw/lighting.hpp>

namespace isosurface {

BATON_KERNEL(sum_balls, Index3 at, Balls balls, Surface3<float> field) {
    const Vec3 place = at.centred();
    float sum = 0;
    for (int i = 0; i < Balls::count; ++i) sum += balls.bump(i, place);
    field.write(at, sum);
}

/// What GL draws. Light is worked out here, as triangles are only a few pixels wide.
struct LitVertex {
    Vec3 position;
    Rgba16f light;
};

struct Studio {
    Solid solid;
    Lighting lighting;
    Vec3 eye;
    int shadow_steps;
    bool of_balls; ///< And not of a file.
};

/// From 0 in empty space to 1 within the solid. The balls' field fades with distance, which gives
/// soft shadows; in a file, what lies below the level may be anywhere and must cast none.
BATON_FN float fullness(Texture3<float> field, const Studio& studio, Vec3 place) {
    const float level = max(studio.solid.level, 1e-3f),
                value = field.sample(studio.solid.in_texture(place));
    return studio.of_balls ? smoothstep(0.35f * level, 1.3f * level, value)
                           : smoothstep(level, 1.05f * level, value);
}

BATON_FN float sunlight(Texture3<float> field, const Studio& studio, Vec3 from) {
    const float step = 2.4f / float(studio.shadow_steps);
    const Vec3 stride = normalize(studio.lighting.to_sun) * step;
    float depth = 0;
    for (int i = 1; i <= studio.shadow_steps; ++i)
        depth += fullness(field, studio, from + float(i) * stride);
    return expf((studio.of_balls ? -9.0f : -80.0f) * step * depth); // A file may have thin walls.
}

BATON_FN float skylight(Texture3<float> field, const Studio& studio, Vec3 from, Vec3 normal) {
    float hidden = 0;
    for (int i = 1; i <= 5; ++i)
        hidden += fullness(field, studio, from + normal * (0.05f * float(i))) / float(i + 2);
    return max(1 - hidden, 0.1f);
}

BATON_FN Vec3 tint_at(const Balls& balls, Vec3 place) {
    const Vec3 palette[5]{{0.85f, 0.06f, 0.08f},
                          {0.02f, 0.42f, 0.62f},
                          {0.95f, 0.42f, 0.03f},
                          {0.3f, 0.08f, 0.7f},
                          {0.03f, 0.55f, 0.36f}};
    Vec4 sum{0, 0, 0, 1e-12f};
    for (int i = 0; i < Balls::count; ++i) sum += Vec4{palette[i % 5], 1} * balls.bump(i, place);
    return sum.xyz() / sum.w;
}

/// A glaze over a matt colour. The first thread also fills the words of the `DrawCommand`.
BATON_KERNEL(light_vertices, Index i, Span<const Vertex> vertices, const Tally* tally,
             Texture3<float> field, Studio studio, Balls balls, Span<LitVertex> lit,
             Uint32* command) {
    if (i == 0) {
        command[0] = 3 * tally->triangles;
        command[1] = 1;
        command[2] = command[3] = command[4] = 0;
    }
    if (i >= tally->vertices) return;
    const Vec3 place = vertices[i].position, normal = vertices[i].normal;
    const Lighting& lamps = studio.lighting;
    const Vec3 to_sun = normalize(lamps.to_sun), to_eye = normalize(studio.eye - place);
    const float facing = clamp(dot(normal, to_eye), 0, 1), turned = 1 - facing;
    const Vec3 mirrored = 2 * facing * normal - to_eye;
    const float sun = sunlight(field, studio, place + 0.05f * normal);
    const float open = skylight(field, studio, place, normal);

    const Vec3 colour = studio.of_balls ? tint_at(balls, place) : Vec3{0.62f, 0.53f, 0.42f};
    const Vec3 matt = lamps.sun * (0.7f * sun * max(dot(normal, to_sun), 0.0f)) +
                      mix(lamps.ground, lamps.sky, 0.5f + 0.5f * normal.y) * (0.6f * open);
    const Vec3 reflected =
        lamps.sun * (16 * sun * smoothstep(0.9f, 1, dot(mirrored, to_sun))) +
        lamps.sky * (open * (2 * smoothstep(-0.2f, 0.6f, mirrored.y) +
                             5 * smoothstep(0.6f, 1, dot(mirrored, Vec3{0.7f, 0.1f, -0.7f}))));
    const float glaze =
        (studio.of_balls ? 1 : 0.3f) * (0.04f + 0.4f * turned * turned * turned * turned);
    lit[i] = {place, Rgba16f(Vec4{colour * matt + glaze * reflected, 1})};
}

inline constexpr float floor_reach = 2.6f;

/// The shares of sunlight and skylight on the plane under the field.
BATON_KERNEL(light_floor, Index2 at, Texture3<float> field, Studio studio, Surface<Vec2> shares) {
    const Vec2 across = floor_reach * at.centred();
    const Vec3 place{across.x, -studio.solid.half_size.y, across.y};
    float above = 0;
    for (int i = 1; i <= 8; ++i)
        above += fullness(field, studio, place + Vec3{0, 0.1f * float(i), 0}) / float(i + 3);
    shares.write(at, {sunlight(field, studio, place), 1 - 0.6f * above});
}

/// Hands them to GL, blurred over so many texels: a hard shadow would show each one as a step.
BATON_KERNEL(soften_floor, Index2 at, Texture<Vec2> shares, float texels,
             Surface<Vec<Unorm8, 2>> shadows) {
    const Vec2 up = texels / Vec2(at.size()), down{up.x, -up.y};
    shadows.write(at, 0.25f * (shares.sample(at.uv() + up) + shares.sample(at.uv() - up) +
                               shares.sample(at.uv() + down) + shares.sample(at.uv() - down)));
}

} // namespace isosurface
