// Sorts and lights the puffs of smoke.
#pragma once

#include <baton/algorithms/totals.hpp>
#include <kernels/draw/particles/billboard.hpp>
#include <kernels/draw/particles/density.hpp>
#include <kernels/draw/particles/gl_formats.hpp>

namespace baton::detail {

/// Only this many top bits of a distance are sorted, which saves a pass. Ties keep their order.
inline constexpr int puff_key_bits = 24;

/// Writes sort keys that put the farthest puffs first, and dead ones last.
BATON_KERNEL(puff_distances, Index i, Cloud cloud, CameraTransform camera, Span<Uint32> keys,
             Span<Uint32> order) {
    constexpr Uint32 last = (1u << puff_key_bits) - 1;
    order[i] = Uint32(i);
    keys[i] = i < cloud.live_count()
                  ? sort_key(-camera.to_view(cloud.positions[i].xyz()).z) >> (32 - puff_key_bits)
                  : last;
}

struct PuffLighting {
    bool lit;
    Vec3 sun, sky;
    Density density;
};

/// Lights each puff and writes its billboard, in sorted order. `command` is a `DrawCommand`.
BATON_KERNEL(puff_vertices, Index i, Cloud cloud, CameraTransform camera, Vec4 default_colour,
             PuffLighting lights, Span<const Uint32> order, Span<Billboard> billboards,
             Uint32* command) {
    const Index live_count = cloud.live_count();
    if (i == 0) write_draw_command(command, live_count);
    if (i >= live_count) return;
    const Vec4 particle = cloud.positions[order[i]];
    const Vec4 base = cloud.colours ? cloud.colours[order[i]] : default_colour;
    Vec3 colour = clamp(base.xyz(), 0, 6e4f);
    if (lights.lit) {
        const Vec2 visibility = lights.density.light(particle.xyz());
        const Vec3 albedo = min(colour, Vec3(1));
        // The square root stands in for light that is scattered more than once.
        const float sunlight = mix(visibility.x, sqrtf(visibility.x), 0.4f);
        colour += albedo * (lights.sun * sunlight + lights.sky * visibility.y - 1);
    }
    billboards[i] = project_billboard(camera, particle, Vec4{colour, 1} * clamp(base.w, 0, 1));
}

} // namespace baton::detail
