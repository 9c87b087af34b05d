// The ray marcher: one kernel for shadows, and one for the picture.
#pragma once

#include "medium.hpp"

#include <baton/draw/rays.hpp>

namespace volume {

using namespace baton;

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
    Vec2 span{0, 1e30f};
    for (int axis = 0; axis < 3; ++axis) {
        const float inverse = 1 / (fabsf(direction[axis]) < 1e-12f ? 1e-12f : direction[axis]);
        const float middle = -from[axis] * inverse, half_span = half_size[axis] * fabsf(inverse);
        span = {max(span.x, middle - half_span), min(span.y, middle + half_span)};
    }
    return span;
}

/// Writes the fraction of sunlight that reaches each cell of a coarser grid.
BATON_KERNEL(cast_shadows, Index3 at, Texture3<Voxel> voxels, TransferTable table, Medium medium,
             Surface3<float> sunlight) {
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

BATON_FN Vec3 backdrop(Vec2 position) {
    return mix(Vec3{0.010f, 0.013f, 0.026f}, Vec3{0.002f, 0.0025f, 0.005f},
               smoothstep(0, 1.4f, length(position)));
}

/// Composites each pixel's ray from front to back, and writes its opacity in w.
BATON_KERNEL(march, Index2 at, Texture3<Voxel> voxels, TransferTable table,
             Texture3<float> sunlight, Medium medium, Rays rays, Span2<Rgba16f> pixels) {
    // Clip the ray to the box.
    const Vec2 position = at.centred();
    const Vec3 direction = normalize(rays.through(position));
    const Vec2 span = intersect_box(rays.eye, direction, medium.half_size);
    const float path_length = clamp(span.y - span.x, 0, 4);

    // Set up the steps in texture space. Jittering the first one trades banding for fine noise.
    const float jitter = 1 - fract(0.7548777f * float(at.x) + 0.5698403f * float(at.y));
    const Vec3 to_texture = 0.5f / medium.half_size, along = direction * to_texture;
    const Vec3 entry = (rays.eye + direction * span.x) * to_texture + 0.5f;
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
        const Vec4 rgba = table.between(previous, value);
        if (rgba.w == 0) continue;

        // Light it. The gradient toward the sun adds detail that the coarse shadows lack.
        const float gradient = value - voxels.sample(here + sunward);
        const float facing = 0.55f + 0.45f * gradient / (fabsf(gradient) + 0.02f);
        const Vec3 sun = Vec3{2.3f, 2.1f, 1.8f} * (facing * sunlight.sample(here + 2 * sunward));
        const Vec3 sky = Vec3{0.07f, 0.09f, 0.14f} * (0.5f + here.y);

        // Composite it by the Beer-Lambert law, with a glow from high values.
        const float absorbed =
            transmittance * (1 - expf(-medium.density * rgba.w * (travelled - from)));
        const float heat = value * previous;
        light += rgba.xyz() * (sun + sky + medium.glow * heat * heat) * (absorbed / rgba.w);
        transmittance -= absorbed;
    }
    pixels[at] = Rgba16f(Vec4{light + transmittance * backdrop(position), 1 - transmittance});
}

} // namespace volume
