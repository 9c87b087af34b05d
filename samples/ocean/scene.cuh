// The view's kernels: the mesh, the light on it, and the sky behind it.
#pragma once

#include "grid.hpp"
#include "layers.hpp"
#include "sky.hpp"

namespace ocean {

/// All that these kernels know of a frame.
struct Scene {
    Grid grid;
    Waves swell, ripples;
    Sun sun;
    float wave_height;
};

/// Writes four vertex attributes, each to a buffer of its own.
BATON_KERNEL(place_vertices, Index2 at, Span2<Vec3> positions, Span2<Vec2> uvs, Span2<Vec3> glows,
             Span2<Vec4> hazes, Scene scene, Texture<Vec4> panorama) {
    const Grid& grid = scene.grid;
    const Vec2 step = 1 / Vec2(at.size() - 1), uv = Vec2(IVec2(at)) * step;
    const Vec2 place = grid.place(uv);
    // Waves too short for the mesh are averaged away, or it would boil as the camera moves.
    const float blur = 0.5f * length(grid.place(uv - step) - place);
    const Vec4 shift =
        scene.swell.shifts.sample(place, blur) + scene.ripples.shifts.sample(place, blur);
    const Vec3 position = Vec3{place.x, 0, place.y} + grid.freedom(uv) * shift.xyz();
    positions[at] = position;
    uvs[at] = uv;

    // Sunlight comes through high, thin crests, and most of all toward an eye behind them.
    const Vec3 sight = position - grid.rays.eye;
    const float behind = max(dot(normalize(sight), scene.sun.direction), 0);
    const float crest = max(0.25f + shift.y / scene.wave_height + 0.7f * shift.w, 0);
    glows[at] = Vec3{0.002f, 0.016f, 0.032f} * (1.3f - scene.sun.sunset) +
                Vec3{0.002f, 0.042f, 0.085f} * scene.sun.light *
                    (crest * crest * (0.25f + 0.75f * behind * behind));
    const float distance = length(sight) / 6000;
    hazes[at] = {sky_light(panorama, {sight.x, 0, sight.z}), 1 - expf(-distance * distance)};
}

/// Writes six indices for each cell of the grid: two triangles, or three lines.
BATON_KERNEL(join_vertices, Index2 at, Span2<const Vec3> positions, Span<Uint32> indices,
             bool lines) {
    const auto row = Uint32(positions.size().x);
    const Uint32 a = Uint32(at.y) * row + Uint32(at.x), b = a + 1, c = a + row, d = c + 1;
    const auto height = [&](int x, int y) { return positions[{at.x + x, at.y + y}].y; };
    const auto write = [&](auto... corners) {
        // The nearest rows come first, so that the depth test spares what they hide.
        Index next = 6 * at.linear();
        ((indices[next++] = corners), ...);
    };
    // The more level diagonal follows a crest, where the other would cut notches into it.
    const bool rising = fabsf(height(0, 0) - height(1, 1)) < fabsf(height(1, 0) - height(0, 1));
    if (lines)
        write(a, b, a, c, rising ? a : b, rising ? d : c);
    else if (rising)
        write(a, b, d, a, d, c);
    else
        write(a, b, c, b, d, c);
}

/// The share of light that water reflects, by Schlick's approximation.
BATON_FN float reflectance(float cosine) {
    const float rest = 1 - clamp(cosine, 0, 1);
    return 0.02f + 0.98f * rest * rest * rest * rest * rest;
}

/// How much of the sun's light reaches the eye from facets whose slopes scatter about `slope`.
BATON_FN float glitter(Vec3 to_eye, Vec3 to_sun, Vec2 slope, float variance) {
    const Vec3 mirror = normalize(to_eye + to_sun);
    const Vec2 miss = Vec2{mirror.x, mirror.z} / mirror.y + slope;
    const float level = mirror.y * mirror.y;
    const float share = expf(-dot(miss, miss) / variance) / (pi * variance * level * level);
    // Dimmer than life and capped softly, so that the sun's path keeps its colour on a screen.
    const float bright = reflectance(dot(mirror, to_eye)) * share / (10 * (to_eye.y + 0.3f));
    return bright / (1 + bright / 3);
}

/// Writes what the surface reflects, in a texture that is stretched over the mesh. Alpha is the
/// share of the light from within the water that gets out.
BATON_KERNEL(light_water, Index2 at, Surface<Rgba16f> light, Scene scene, Texture<Vec4> panorama,
             int most_taps) {
    const Grid& grid = scene.grid;
    const Vec2 uv = at.uv(), step = 1 / Vec2(at.size()), place = grid.place(uv);
    const float width = length(grid.place({uv.x + step.x, uv.y}) - place);
    const Vec2 along = place - grid.place({uv.x, uv.y - step.y});
    const Vec4 swell = scene.swell.slopes.sample_strip(place, along, width, most_taps);
    const Vec4 ripples = scene.ripples.slopes.sample_strip(place, along, width, most_taps);

    // Slopes too fine to see become roughness, and the facets that face the eye hide the others.
    const Vec2 slope = swell.xy() + ripples.xy();
    const float hidden =
        swell.z + ripples.z - dot(swell.xy(), swell.xy()) - dot(ripples.xy(), ripples.xy());
    const float variance = max(hidden, 0) + 0.0006f;
    const Vec3 to_eye = normalize(grid.rays.eye - Vec3{place.x, 0, place.y});
    const float lean = variance / (to_eye.y + sqrtf(variance));
    const Vec3 normal = normalize(Vec3{lean * to_eye.x - slope.x, 1, lean * to_eye.z - slope.y});
    const float facing = dot(normal, to_eye), mirrored = reflectance(max(facing, 0.1f));
    Vec3 bounce = 2 * facing * normal - to_eye;
    // Rough water mirrors a spread of sky, so never just the bright line of the horizon.
    bounce.y = sqrtf(bounce.y * bounce.y + 1.5f * variance);
    const Vec3 water = mirrored * sky_light(panorama, bounce) +
                       scene.sun.light * glitter(to_eye, scene.sun.direction, slope, variance);

    // As foam thins, it is left only where the ripples gather it.
    float foam = 0;
    if (swell.w > 0.01f) {
        const Vec4 lace = scene.ripples.shifts.sample_strip(place, along, width, most_taps);
        foam = swell.w * smoothstep(0.3f, 1.0f, 0.35f + 0.6f * swell.w + 2.2f * lace.w);
    }
    const Vec3 white = Vec3{0.42f, 0.52f, 0.68f} * (1.2f - 0.6f * scene.sun.sunset) +
                       scene.sun.light * (0.12f + 0.3f * max(dot(normal, scene.sun.direction), 0));
    light.write(at, {mix(water, white, foam), (1 - mirrored) * (1 - foam)});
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
