// The ray marcher: one kernel for shadows, and one for the picture.
#pragma once

#include <baton/draw/volume_medium.hpp>
#include <baton/kernel/colour_map.hpp>

namespace baton::detail {

/// The pre-integrated transfer function: prefix sums of colour times opacity, and of opacity in w.
struct TransferTable {
    static constexpr int entries = 2048;

    Span<const Vec4> sums; ///< One more than there are entries.
    float transparent_below;

    /// The mean over all values from a to b, so that no step jumps over a thin shell.
    BATON_FN Vec4 between(float a, float b) const {
        if (max(a, b) < transparent_below) return {};
        const auto entry = [](float value) { return min(int(value * entries), entries - 1); };
        const int first = entry(min(a, b)), end = entry(max(a, b)) + 1;
        return (sums[Index(end)] - sums[Index(first)]) * (1 / float(end - first));
    }
};

/// The distances at which a ray enters and leaves the box. It hits only if the first is smaller.
BATON_FN Vec2 intersect_box(Vec3 from, Vec3 direction, Vec3 half_size) {
    Vec2 span{-1e30f, 1e30f};
    for (int axis = 0; axis < 3; ++axis) {
        const float inverse = 1 / (fabsf(direction[axis]) < 1e-12f ? 1e-12f : direction[axis]);
        const float middle = -from[axis] * inverse, half_span = half_size[axis] * fabsf(inverse);
        span = {max(span.x, middle - half_span), min(span.y, middle + half_span)};
    }
    return span;
}

/// Writes the fraction of sunlight that reaches each cell of a coarser grid.
BATON_KERNEL(cast_shadows, Index3 at, Texture3<Unorm16> voxels, TransferTable table,
             VolumeMedium medium, Surface3<float> sunlight) {
    // Set up a ray from the cell toward the sun.
    const float step = 2 / float(max(at.width, max(at.height, at.depth)));
    const float distance =
        intersect_box(at.centred() * medium.half_size, medium.sun, medium.half_size).y;
    const Vec3 stride = medium.sun * (0.5f * step) / medium.half_size;

    // Sum the optical depth. Extinction is reduced, as scattering carries light deeper than a ray.
    const float extinction = 0.4f * medium.density * step;
    float optical_depth = 0, previous = voxels.sample(at.uvw());
    for (int i = 1; float(i) * step < distance && optical_depth < 6; ++i) {
        const float value = voxels.sample(at.uvw() + float(i) * stride);
        optical_depth += extinction * table.between(previous, value).w;
        previous = value;
    }
    sunlight.write(at, expf(-optical_depth));
}

/// The rays of a perspective or orthographic view. `place` runs from -1 to 1 across the picture,
/// and distances are measured straight ahead.
struct PixelRays {
    Vec3 origin, direction, right, up;
    Vec2 w_of_distance, depth_of_distance; ///< Each is a slope and a constant.

    BATON_FN Vec3 start(Vec2 place) const { return origin + across(place) * w_of_distance.y; }
    BATON_FN Vec3 along(Vec2 place) const { return direction + across(place) * w_of_distance.x; }
    BATON_FN float distance_at(float depth) const {
        return (depth_of_distance.y - depth * w_of_distance.y) /
               (depth * w_of_distance.x - depth_of_distance.x);
    }

private:
    BATON_FN Vec3 across(Vec2 place) const { return place.x * right + place.y * up; }
};

/// Composites each pixel's ray from front to back, and writes its opacity in w. `colours` and
/// `depths` may be empty.
BATON_KERNEL(march, Index2 at, Texture3<Unorm16> voxels, TransferTable table,
             Texture3<float> sunlight, Texture3<Rgba16f> colours, VolumeMedium medium,
             PixelRays rays, Span2<const float> depths, Span2<Rgba16f> pixels) {
    // Clip the ray to the box, and to what has been drawn.
    const Vec3 eye = rays.start(at.centred()), ahead = rays.along(at.centred());
    const Vec3 direction = normalize(ahead);
    Vec2 span = intersect_box(eye, direction, medium.half_size);
    if (rays.w_of_distance.x != 0) span.x = max(span.x, 0.0f); // An orthographic view has no eye.
    if (depths.data())
        if (const float depth = depths[IVec2(at.uv() * Vec2(depths.size()))]; depth < 1)
            span.y = min(span.y, rays.distance_at(depth) * length(ahead));
    const float path_length = clamp(span.y - span.x, 0, 4);

    // Set up the steps in texture space. Jittering the first one trades banding for fine noise.
    const float jitter = 1 - fract(0.7548777f * float(at.x) + 0.5698403f * float(at.y));
    const Vec3 to_texture = 0.5f / medium.half_size, along = direction * to_texture;
    const Vec3 entry = (eye + direction * span.x) * to_texture + 0.5f;
    const Vec3 sunward =
        medium.sun * to_texture * (2 / float(max(voxels.size().x, voxels.size().y)));

    // March until the ray leaves the box or is almost opaque.
    Vec3 light{};
    float transmittance = 1, travelled = 0, value = path_length > 0 ? voxels.sample(entry) : 0;
    for (int i = 0; travelled < path_length && transmittance > 1.0f / 512; ++i) {
        // Look up the mean colour and opacity over this step, and skip it if it is empty.
        const float from = travelled, previous = value;
        travelled = min((float(i) + jitter) * medium.step, path_length);
        const Vec3 here = entry + travelled * along;
        value = voxels.sample(here);
        Vec4 rgba = table.between(previous, value);
        if (rgba.w == 0) continue;
        if (colours.size().x > 0) rgba = colours.sample(here) * rgba.w;

        // Light it. The gradient toward the sun adds detail that the coarse shadows lack.
        const float gradient = value - voxels.sample(here + sunward);
        const float facing = 0.55f + 0.45f * gradient / (fabsf(gradient) + 0.02f);
        const Vec3 sun = medium.sunlight * (facing * sunlight.sample(here + 2 * sunward));
        const Vec3 sky = medium.skylight * (0.5f + here.y);

        // Composite it by the Beer-Lambert law, with a glow from high values.
        const float absorbed =
            transmittance * (1 - expf(-medium.density * rgba.w * (travelled - from)));
        const float heat = value * previous;
        light += rgba.xyz() * (sun + sky + medium.glow * heat * heat) * (absorbed / rgba.w);
        transmittance -= absorbed;
    }
    pixels[at] = Rgba16f(Vec4{light, 1 - transmittance});
}

} // namespace baton::detail
