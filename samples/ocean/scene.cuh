// The view's kernels: the mesh, the light on it, and the sky behind it.
#pragma once

#include "grid.hpp"
#include "mip_chain.hpp"
#include "sky.hpp"

namespace ocean {

/// The per-frame parameters of these kernels.
struct Scene {
    ProjectedGrid grid;
    Waves swell, ripples;
    Sun sun;
    float wave_height;
};

/// Writes four vertex attributes, each to a buffer of its own.
BATON_KERNEL(place_vertices, Index2 at, Span2<Vec3> positions, Span2<Vec2> uvs, Span2<Vec3> glows,
             Span2<Vec4> hazes, Scene scene, Texture<Vec4> panorama) {
    // Project the vertex onto the flat sea.
    const ProjectedGrid& grid = scene.grid;
    const Vec2 step = 1 / Vec2(at.size() - 1), uv = Vec2(IVec2(at)) * step;
    const Vec2 rest_position = grid.rest_position(uv);

    // Displace it. Waves too short for the mesh are filtered out, or they would alias as it moves.
    const float footprint = 0.5f * length(grid.rest_position(uv - step) - rest_position);
    const Vec4 displacement = scene.swell.displacements.sample(rest_position, footprint) +
                              scene.ripples.displacements.sample(rest_position, footprint);
    const Vec3 position =
        Vec3{rest_position.x, 0, rest_position.y} + grid.edge_fade(uv) * displacement.xyz();
    positions[at] = position;
    uvs[at] = uv;

    // Subsurface scattering: sunlight passes through high, thin crests, most of all if backlit.
    const Vec3 from_eye = position - grid.rays.eye;
    const float backlight = max(dot(normalize(from_eye), scene.sun.direction), 0);
    const float crest = max(0.25f + displacement.y / scene.wave_height + 0.7f * displacement.w, 0);
    glows[at] = Vec3{0.002f, 0.016f, 0.032f} * (1.3f - scene.sun.sunset) +
                Vec3{0.002f, 0.042f, 0.085f} * scene.sun.light *
                    (crest * crest * (0.25f + 0.75f * backlight * backlight));

    // Haze: distant water fades into the colour of the horizon.
    const float distance = length(from_eye) / 6000;
    hazes[at] = {sky_light(panorama, {from_eye.x, 0, from_eye.z}), 1 - expf(-distance * distance)};
}

/// Writes six indices for each cell of the grid: two triangles, or three lines.
BATON_KERNEL(join_vertices, Index2 at, Span2<const Vec3> positions, Span<Uint32> indices,
             bool lines) {
    const auto row = Uint32(positions.size().x);
    const Uint32 a = Uint32(at.y) * row + Uint32(at.x), b = a + 1, c = a + row, d = c + 1;
    const auto height = [&](int x, int y) { return positions[{at.x + x, at.y + y}].y; };
    const auto write = [&](auto... corners) {
        // The farthest rows come first, so that no depth test is needed.
        Index next = indices.size() - 6 * (at.linear() + 1);
        ((indices[next++] = corners), ...);
    };
    // Split along the more level diagonal: it follows a crest, where the other would notch it.
    const bool rising = fabsf(height(0, 0) - height(1, 1)) < fabsf(height(1, 0) - height(0, 1));
    if (lines)
        write(a, b, a, c, rising ? a : b, rising ? d : c);
    else if (rising)
        write(a, b, d, a, d, c);
    else
        write(a, b, c, b, d, c);
}

/// The fraction of light that water reflects, by Schlick's approximation.
BATON_FN float fresnel(float cosine) {
    const float grazing = 1 - clamp(cosine, 0, 1);
    return 0.02f + 0.98f * grazing * grazing * grazing * grazing * grazing;
}

/// The sun's specular reflection from microfacets whose slopes are Gaussian about `slope`.
BATON_FN float glitter(Vec3 to_eye, Vec3 to_sun, Vec2 slope, float variance) {
    const Vec3 half_vector = normalize(to_eye + to_sun);
    const Vec2 slope_error = Vec2{half_vector.x, half_vector.z} / half_vector.y + slope;
    const float cos_squared = half_vector.y * half_vector.y;
    const float density = expf(-dot(slope_error, slope_error) / variance) /
                          (pi * variance * cos_squared * cos_squared);
    // Dimmer than life and capped softly, so that the sun's path keeps its colour on a screen.
    const float bright = fresnel(dot(half_vector, to_eye)) * density / (10 * (to_eye.y + 0.3f));
    return bright / (1 + bright / 3);
}

/// Writes what the surface reflects, into a texture that is stretched over the mesh. Alpha is the
/// fraction of the light from within the water that gets out.
BATON_KERNEL(light_water, Index2 at, Surface<Rgba16f> light, Scene scene, Texture<Vec4> panorama,
             int max_taps) {
    // Filter both tiles' slopes over this texel's footprint on the sea.
    const ProjectedGrid& grid = scene.grid;
    const Vec2 uv = at.uv(), step = 1 / Vec2(at.size()), rest_position = grid.rest_position(uv);
    const float width = length(grid.rest_position({uv.x + step.x, uv.y}) - rest_position);
    const Vec2 along = rest_position - grid.rest_position({uv.x, uv.y - step.y});
    const Vec4 swell = scene.swell.slopes.sample_strip(rest_position, along, width, max_taps);
    const Vec4 ripples = scene.ripples.slopes.sample_strip(rest_position, along, width, max_taps);

    // Turn slopes too fine to see into roughness.
    const Vec2 slope = swell.xy() + ripples.xy();
    const float subpixel_variance =
        swell.z + ripples.z - dot(swell.xy(), swell.xy()) - dot(ripples.xy(), ripples.xy());
    const float variance = max(subpixel_variance, 0) + 0.0006f;

    // Tilt the normal toward the eye, since the facets that face it hide the others.
    const Vec3 to_eye = normalize(grid.rays.eye - Vec3{rest_position.x, 0, rest_position.y});
    const float tilt = variance / (to_eye.y + sqrtf(variance));
    const Vec3 normal = normalize(Vec3{tilt * to_eye.x - slope.x, 1, tilt * to_eye.z - slope.y});

    // Reflect the sky and the sun.
    const float facing = dot(normal, to_eye), reflectance = fresnel(max(facing, 0.1f));
    Vec3 reflected = 2 * facing * normal - to_eye;
    // Rough water reflects a wide band of sky, never just the bright line of the horizon.
    reflected.y = sqrtf(reflected.y * reflected.y + 1.5f * variance);
    const Vec3 water = reflectance * sky_light(panorama, reflected) +
                       scene.sun.light * glitter(to_eye, scene.sun.direction, slope, variance);

    // Blend in foam. As it thins, it remains only where the ripples compress the surface.
    float foam = 0;
    if (swell.w > 0.01f) {
        const Vec4 detail =
            scene.ripples.displacements.sample_strip(rest_position, along, width, max_taps);
        foam = swell.w * smoothstep(0.3f, 1.0f, 0.35f + 0.6f * swell.w + 2.2f * detail.w);
    }
    const Vec3 foam_colour =
        Vec3{0.42f, 0.52f, 0.68f} * (1.2f - 0.6f * scene.sun.sunset) +
        scene.sun.light * (0.12f + 0.3f * max(dot(normal, scene.sun.direction), 0));
    light.write(at, {mix(water, foam_colour, foam), (1 - reflectance) * (1 - foam)});
}

BATON_KERNEL(paint_panorama, Index2 at, Surface<Vec4> panorama, Sun sun, Uint64 seed) {
    panorama.write(at, {cloudy_sky(direction_of(at.uv()), sun, seed), 1});
}

/// The part of the sky that the camera sees, with the sun's disc.
BATON_KERNEL(frame_sky, Index2 at, Surface<Rgba16f> backdrop, Scene scene, Texture<Vec4> panorama) {
    const Vec3 direction = normalize(scene.grid.rays.through(at.centred()));
    if (direction.y < -0.02f) return backdrop.write(at, {0, 0, 0, 1});
    const float disc = 1 - smoothstep(0.008f, 0.013f, length(direction - scene.sun.direction));
    backdrop.write(at, {sky_light(panorama, direction) + 25 * disc * scene.sun.light, 1});
}

} // namespace ocean
