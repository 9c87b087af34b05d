// Fills the density grid, and lights the floor from it.
#pragma once

#include <kernels/draw/particles/density.hpp>

namespace baton::detail {

/// Density is summed in fixed point, since integers give the same sum in any order.
inline constexpr float density_scale = 16384;

/// What casts shadows.
struct ShadowCasters {
    Cloud cloud;
    float radius; ///< 0 if each has its own.
    /// For puffs, multiplies the opacity to give its mean over the disc. 0 for solid spheres.
    float coverage;
    LargeSphere ball;
};

/// Adds each particle to the eight cells around it.
BATON_KERNEL(spread_density, Index i, ShadowCasters casters, Density density, Span<Uint32> sums) {
    const Cloud& cloud = casters.cloud;
    if (i >= cloud.live_count()) return;

    // Find the cells.
    const Vec4 particle = cloud.positions[i];
    const DensityLevel& level = density.levels[0];
    Vec3 weight;
    const int first = level.locate(density.in_cells(particle.xyz()), weight);
    if (first < 0) return;

    // Find the area that the particle blocks, in cell faces.
    const float radius =
        (casters.radius > 0 ? casters.radius : particle.w) * density.cells_per_unit;
    const float opacity =
        casters.coverage > 0 ? casters.coverage * (cloud.colours ? cloud.colours[i].w : 1) : 1;
    const float amount = density_scale * clamp(pi * radius * radius * opacity, 0, 8);

    // Divide it among the cells by trilinear weights.
    for (int corner = 0; corner < 8; ++corner) {
        const IVec3 next{corner & 1, corner >> 1 & 1, corner >> 2};
        const Vec3 weights = mix(1 - weight, weight, Vec3(next));
        const auto part = Uint32(lrintf(amount * weights.x * weights.y * weights.z));
        const int cell = first + next.x + next.y * level.row() + next.z * level.slice();
        if (part > 0) atomic_add(sums[Index(cell)], part);
    }
}

/// Converts the sums into the finest level, and adds the ball.
BATON_KERNEL(settle_density, Index3 at, Density density, Span<const Uint32> sums,
             LargeSphere ball) {
    const DensityLevel& level = density.levels[0];
    const int cell = level.index(at);
    float value = float(sums[Index(cell)]) * (1 / density_scale);
    if (ball.radius > 0) {
        const float inside = ball.radius * density.cells_per_unit -
                             length(Vec3(IVec3(at)) + 0.5f - density.in_cells(ball.centre));
        value += Density::solid * clamp(inside + 0.5f, 0, 1);
    }
    level.cells[cell] = min(value, Density::solid);
}

/// Makes the next level, at half the size. Weights four cells along each axis by 1, 3, 3 and 1.
BATON_KERNEL(blur_density, Index3 at, DensityLevel from, DensityLevel to) {
    const auto blur = [](int first, int size, auto value) {
        // At the end of an odd size, the border cell is read twice.
        return 0.125f * (value(first - 1) + value(min(first + 2, size))) +
               0.375f * (value(first) + value(first + 1));
    };
    to.cells[to.index(at)] = blur(2 * at.z, from.size.z, [&](int z) {
        return blur(2 * at.y, from.size.y, [&](int y) {
            return blur(2 * at.x, from.size.x,
                        [&](int x) { return from.cells[from.index({x, y, z})]; });
        });
    });
}

/// Writes the floor's shadow map. `region` has the least x and z, then the width and depth.
BATON_KERNEL(light_floor, Index2 at, Density density, Vec4 region, Span2<Vec<Unorm16, 2>> light) {
    const Vec2 uv = at.uv(), position = region.xy() + uv * Vec2{region.z, region.w};
    // Fade to full light at the edge, since the floor beyond the map repeats that value.
    const Vec2 inward = min(uv, 1 - uv) - 0.5f / Vec2(at.size());
    const Vec2 visibility = density.light({position.x, density.origin.y, position.y});
    light[at] =
        Vec<Unorm16, 2>(mix(Vec2(1), visibility, smoothstep(0, 0.05f, min(inward.x, inward.y))));
}

} // namespace baton::detail
