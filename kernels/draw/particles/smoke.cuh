// Private to draw/: orders and lights the puffs of smoke.
#pragma once

#include <baton/algorithms/totals.hpp>
#include <kernels/draw/particles/density.hpp>
#include <kernels/draw/particles/lens.hpp>

namespace baton::detail {

/// Distances that agree in so many bits keep their order, which saves the sort a pass.
inline constexpr int puff_key_bits = 24;

/// The farthest come first, and the dead last.
BATON_KERNEL(puff_distances, Index i, Cloud cloud, Lens lens, Span<Uint32> keys,
             Span<Uint32> order) {
    constexpr Uint32 last = (1u << puff_key_bits) - 1;
    order[i] = Uint32(i);
    keys[i] = i < cloud.alive()
                  ? sort_key(-lens.point(cloud.places[i].xyz()).z) >> (32 - puff_key_bits)
                  : last;
}

struct PuffLight {
    bool lit;
    Vec3 sun, sky;
    Density density;
};

/// `command` is a `DrawCommand`.
BATON_KERNEL(puff_vertices, Index i, Cloud cloud, Lens lens, Vec4 plain, PuffLight lamps,
             Span<const Uint32> order, Span<Splat> splats, Uint32* command) {
    const Index alive = cloud.alive();
    if (i == 0) write_command(command, alive);
    if (i >= alive) return;
    const Vec4 place = cloud.places[order[i]];
    const Vec4 own = cloud.colours ? cloud.colours[order[i]] : plain;
    Vec3 colour = clamp(own.xyz(), 0, 6e4f);
    if (lamps.lit) {
        const Vec2 share = lamps.density.light(place.xyz());
        const Vec3 albedo = min(colour, Vec3(1));
        // The root stands in for light that is scattered more than once.
        const float sunny = mix(share.x, sqrtf(share.x), 0.4f);
        colour += albedo * (lamps.sun * sunny + lamps.sky * share.y - 1);
    }
    splats[i] = splat_of(lens, place, Vec4{colour, 1} * clamp(own.w, 0, 1));
}

} // namespace baton::detail
