// The field of the metaballs, and the light on the surface and the floor.
#pragma once

#include "balls.hpp"

#include <baton/draw/lighting.hpp>

namespace isosurface {

BATON_KERNEL(sum_balls, Index3 at, Balls balls, Surface3<float> field) {
    const Vec3 position = at.centred();
    float sum = 0;
    for (int i = 0; i < Balls::count; ++i) sum += balls.contribution(i, position);
    field.write(at, sum);
}

/// What GL draws. Lighting is per vertex, as triangles are only a few pixels wide.
struct LitVertex {
    Vec3 position;
    Rgba16f light;
};

struct Shading {
    Solid solid;
    Lighting lighting;
    Vec3 eye;
    int shadow_steps;
    bool is_metaballs; ///< False for a volume from a file.
};

/// From 0 in empty space to 1 within the solid. The balls' field fades with distance, which gives
/// soft shadows. In a file, values below the level may be anywhere, and must cast no shadow.
BATON_FN float occupancy(Texture3<float> field, const Shading& shading, Vec3 position) {
    const float level = max(shading.solid.level, 1e-3f),
                value = field.sample(shading.solid.to_texture(position));
    return shading.is_metaballs ? smoothstep(0.35f * level, 1.3f * level, value)
                                : smoothstep(level, 1.05f * level, value);
}

/// Marches a shadow ray through the field: 1 in full sun, 0 in full shadow.
BATON_FN float sun_visibility(Texture3<float> field, const Shading& shading, Vec3 from) {
    const float step = 2.4f / float(shading.shadow_steps);
    const Vec3 stride = normalize(shading.lighting.to_sun) * step;
    float depth = 0;
    for (int i = 1; i <= shading.shadow_steps; ++i)
        depth += occupancy(field, shading, from + float(i) * stride);
    return expf((shading.is_metaballs ? -9.0f : -80.0f) * step *
                depth); // A file may have thin walls.
}

/// The fraction of ambient light that arrives, from five samples along the normal.
BATON_FN float ambient_occlusion(Texture3<float> field, const Shading& shading, Vec3 from,
                                 Vec3 normal) {
    float occlusion = 0;
    for (int i = 1; i <= 5; ++i)
        occlusion += occupancy(field, shading, from + normal * (0.05f * float(i))) / float(i + 2);
    return max(1 - occlusion, 0.1f);
}

BATON_FN Vec3 tint_at(const Balls& balls, Vec3 position) {
    const Vec3 palette[5]{{0.85f, 0.06f, 0.08f},
                          {0.02f, 0.42f, 0.62f},
                          {0.95f, 0.42f, 0.03f},
                          {0.3f, 0.08f, 0.7f},
                          {0.03f, 0.55f, 0.36f}};
    Vec4 sum{0, 0, 0, 1e-12f};
    for (int i = 0; i < Balls::count; ++i)
        sum += Vec4{palette[i % 5], 1} * balls.contribution(i, position);
    return sum.xyz() / sum.w;
}

/// Lights each vertex: a clear coat over a diffuse colour.
BATON_KERNEL(light_vertices, Index i, Span<const Vertex> vertices, const Tally* tally,
             Texture3<float> field, Shading shading, Balls balls, Span<LitVertex> lit,
             Uint32* command) {
    // The first thread also fills in the indirect `DrawCommand`.
    if (i == 0) {
        command[0] = 3 * tally->triangles;
        command[1] = 1;
        command[2] = command[3] = command[4] = 0;
    }
    if (i >= tally->vertices) return;

    // Find the directions, the shadow and the ambient occlusion.
    const Vec3 position = vertices[i].position, normal = vertices[i].normal;
    const Lighting& lighting = shading.lighting;
    const Vec3 to_sun = normalize(lighting.to_sun), to_eye = normalize(shading.eye - position);
    const float facing = clamp(dot(normal, to_eye), 0, 1), grazing = 1 - facing;
    const Vec3 reflection = 2 * facing * normal - to_eye;
    const float sun = sun_visibility(field, shading, position + 0.05f * normal);
    const float ambient = ambient_occlusion(field, shading, position, normal);

    // Add the diffuse and the specular light.
    const Vec3 colour = shading.is_metaballs ? tint_at(balls, position) : Vec3{0.62f, 0.53f, 0.42f};
    const Vec3 diffuse =
        lighting.sun * (0.7f * sun * max(dot(normal, to_sun), 0.0f)) +
        mix(lighting.ground, lighting.sky, 0.5f + 0.5f * normal.y) * (0.6f * ambient);
    const Vec3 specular =
        lighting.sun * (16 * sun * smoothstep(0.9f, 1, dot(reflection, to_sun))) +
        lighting.sky *
            (ambient * (2 * smoothstep(-0.2f, 0.6f, reflection.y) +
                        5 * smoothstep(0.6f, 1, dot(reflection, Vec3{0.7f, 0.1f, -0.7f}))));
    const float fresnel =
        (shading.is_metaballs ? 1 : 0.3f) * (0.04f + 0.4f * grazing * grazing * grazing * grazing);
    lit[i] = {position, Rgba16f(Vec4{colour * diffuse + fresnel * specular, 1})};
}

inline constexpr float floor_half_size = 2.6f;

/// Writes the fractions of sunlight and ambient light on the floor under the field.
BATON_KERNEL(light_floor, Index2 at, Texture3<float> field, Shading shading,
             Surface<Vec2> visibility) {
    const Vec2 across = floor_half_size * at.centred();
    const Vec3 position{across.x, -shading.solid.half_size.y, across.y};
    float above = 0;
    for (int i = 1; i <= 8; ++i)
        above += occupancy(field, shading, position + Vec3{0, 0.1f * float(i), 0}) / float(i + 3);
    visibility.write(at, {sun_visibility(field, shading, position), 1 - 0.6f * above});
}

/// Copies those to GL, blurred over `texels`, since a hard shadow would show each texel as a step.
BATON_KERNEL(soften_floor, Index2 at, Texture<Vec2> visibility, float texels,
             Surface<Vec<Unorm8, 2>> shadows) {
    const Vec2 up = texels / Vec2(at.size()), down{up.x, -up.y};
    shadows.write(at,
                  0.25f * (visibility.sample(at.uv() + up) + visibility.sample(at.uv() - up) +
                           visibility.sample(at.uv() + down) + visibility.sample(at.uv() - down)));
}

} // namespace isosurface
