#pragma once

#include "medium.hpp"

#include <baton/draw/rays.hpp>

namespace volume {

using namespace baton;

/// The transfer function, as running sums of colour times opacity, and of opacity in w.
struct Shades {
    static constexpr int entries = 2048;

    Span<const Vec4> sums; ///< One more than there are entries.
    float clear_below;

    /// The mean over all values from a to b, so that no step jumps over a thin shell.
    BATON_FN Vec4 between(float a, float b) const {
        if (max(a, b) < clear_below) return {};
        const auto entry = [](float value) { return min(int(value * entries), entries - 1); };
        const int first = entry(min(a, b)), end = entry(max(a, b)) + 1;
        return (sums[Index(end)] - sums[Index(first)]) * (1 / float(end - first));
    }
};

/// The distances at which a ray enters and leaves the box. It misses unless the first is less.
BATON_FN Vec2 crossing(Vec3 from, Vec3 way, Vec3 half_size) {
    Vec2 span{0, 1e30f};
    for (int axis = 0; axis < 3; ++axis) {
        const float pace = 1 / (fabsf(way[axis]) < 1e-12f ? 1e-12f : way[axis]);
        const float middle = -from[axis] * pace, reach = half_size[axis] * fabsf(pace);
        span = {max(span.x, middle - reach), min(span.y, middle + reach)};
    }
    return span;
}

/// The share of sunlight that reaches each cell of a coarser grid.
BATON_KERNEL(cast_shadows, Index3 at, Texture3<Voxel> voxels, Shades shades, Medium medium,
             Surface3<float> sunlight) {
    const float step = 2 / float(max(at.width, max(at.height, at.depth)));
    const float distance =
        crossing(at.centred() * medium.half_size, medium.sun, medium.half_size).y;
    const Vec3 stride = medium.sun * (0.5f * step) / medium.half_size;
    // Scattering carries light deeper than a straight ray goes.
    const float extinction = 0.4f * medium.density * step;
    float depth = 0, before = voxels.sample(at.uvw());
    for (int i = 1; float(i) * step < distance && depth < 6; ++i) {
        const float value = voxels.sample(at.uvw() + float(i) * stride);
        depth += extinction * shades.between(before, value).w;
        before = value;
    }
    sunlight.write(at, expf(-depth));
}

BATON_FN Vec3 backdrop(Vec2 place) {
    return mix(Vec3{0.010f, 0.013f, 0.026f}, Vec3{0.002f, 0.0025f, 0.005f},
               smoothstep(0, 1.4f, length(place)));
}

/// Gathers light from front to back. A pixel's w is the share of the backdrop that is hidden.
BATON_KERNEL(march, Index2 at, Texture3<Voxel> voxels, Shades shades, Texture3<float> sunlight,
             Medium medium, Rays rays, Span2<Rgba16f> pixels) {
    const Vec2 place = at.centred();
    const Vec3 way = normalize(rays.through(place));
    const Vec2 span = crossing(rays.eye, way, medium.half_size);
    const float inside = clamp(span.y - span.x, 0, 4);

    // Each ray's first step has another length, which trades bands for fine grain.
    const float phase = 1 - fract(0.7548777f * float(at.x) + 0.5698403f * float(at.y));
    const Vec3 to_texture = 0.5f / medium.half_size, along = way * to_texture;
    const Vec3 entry = (rays.eye + way * span.x) * to_texture + 0.5f;
    const Vec3 sunward =
        medium.sun * to_texture * (2 / float(max(voxels.size().x, voxels.size().y)));

    Vec3 light{};
    float clear = 1, gone = 0, value = inside > 0 ? voxels.sample(entry) : 0;
    for (int i = 0; gone < inside && clear > 1.0f / 512; ++i) {
        const float from = gone, before = value;
        gone = min((float(i) + phase) * medium.step, inside);
        const Vec3 here = entry + gone * along;
        value = voxels.sample(here);
        const Vec4 shade = shades.between(before, value);
        if (shade.w == 0) continue;
        // Values that fall toward the sun face it: detail that the coarse shadows lack.
        const float fall = value - voxels.sample(here + sunward);
        const float facing = 0.55f + 0.45f * fall / (fabsf(fall) + 0.02f);
        const Vec3 sun = Vec3{2.3f, 2.1f, 1.8f} * (facing * sunlight.sample(here + 2 * sunward));
        const Vec3 sky = Vec3{0.07f, 0.09f, 0.14f} * (0.5f + here.y);
        const float stopped = clear * (1 - expf(-medium.density * shade.w * (gone - from)));
        const float heat = value * before;
        light += shade.xyz() * (sun + sky + medium.glow * heat * heat) * (stopped / shade.w);
        clear -= stopped;
    }
    pixels[at] = Rgba16f(Vec4{light + clear * backdrop(place), 1 - clear});
}

} // namespace volume
