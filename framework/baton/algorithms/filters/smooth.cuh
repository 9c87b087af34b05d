// The blurs that keep edges: bilateral and non-local means.
#pragma once

#include <baton/algorithms/filters/pixels.hpp>

namespace baton::filtering {

/// `by_distance` has a weight for each offset from -radius to radius, and `by_difference` one for
/// each difference in levels, from the most negative.
BATON_KERNEL(bilateral, Index2 at, Raster from, Raster to, int radius, const float* by_distance,
             const float* by_difference) {
    at_depth(from, [&](auto source) {
        const IVec4 own(source.levels(at.x, at.y));
        const float* const alike = by_difference + ((1 << source.bits) - 1);
        const int shows = own.w > 0 ? 1 : 0; // A hidden colour is like every other.
        Vec4 sum{}, total{};
        for (int j = 0; j <= 2 * radius; ++j)
            for (int i = 0; i <= 2 * radius; ++i) {
                const IVec4 other(source.levels(at.x + i - radius, at.y + j - radius));
                const IVec4 apart = (other - own) * IVec4{shows, shows, shows, 1};
                const auto alpha = float(other.w);
                const Vec4 weight =
                    Vec4{alike[apart.x], alike[apart.y], alike[apart.z], alike[apart.w]} *
                    Vec4{alpha, alpha, alpha, 1} * (by_distance[i] * by_distance[j]);
                sum += weight * Vec4(other);
                total += weight;
            }
        store(to, at, sum / max(total, Vec4(1e-37f)) * source.step);
    });
}

/// The same with `by_difference` in shared memory, once for each lane. Any grid will do.
inline constexpr int bilateral_threads = 512, bilateral_most_radius = 8;
inline constexpr Index bilateral_table_bytes = 511 * 32 * 4;
BATON_CUDA_KERNEL(bilateral_by_table, Raster from, Raster to, int radius, const float* by_distance,
                  const float* by_difference);

/// Copies the part of the picture at `corner`, so that `denoise` need not clamp or convert.
BATON_KERNEL(premultiply_part, Index2 at, Raster from, IVec2 corner, Span2<Vec4> part) {
    at_depth(from, [&](auto source) {
        part[at] = premultiplied(source(corner.x + at.x, corner.y + at.y));
    });
}

/// 2 to a power from -126 to 0, within 0.0005%. Unlike exp2f, the CPU can do four at once.
BATON_FN float power_of_two(float power) {
    constexpr float rounder = 12582912; // Adding it leaves the nearest integer in the low bits.
    const float rounded = power + rounder, f = power - (rounded - rounder);
    const float near = 1 + f * (0.693124f + f * (0.240224f + f * (0.0559064f + f * 0.00967f)));
    return bits_as<float>(bits_as<Uint32>(near) + (bits_as<Uint32>(rounded) << 23));
}

/// Even the least similar patch has a weight of 2 to this power, so no sum of weights is 0.
inline constexpr float least_power = -64;

/// Fills the part of `to` at `corner`. `part` has whole runs of rows, and a margin of
/// `radius + patch`. The pixels of a run share the sums along their patches' rows, which `falloff`
/// weighs into a power of two.
BATON_KERNEL(denoise, Index2 at, Span2<const Vec4> part, IVec2 corner, Raster to, int radius,
             int patch, const float* falloff) {
    const Vec4* own = &part[IVec2{at.x, at.y * run} + (radius + patch)];
    const auto pitch = static_cast<long long>(part.pitch());
    Vec4 sums[run]{}, totals[run]{};
    for (int dy = -radius; dy <= radius; ++dy)
        for (int dx = -radius; dx <= radius; ++dx) {
            const Vec4* other = own + dy * pitch + dx;
            Vec4 powers[run]{};
            weigh_run(powers, falloff, 2 * patch + 1, [&](int y) {
                Vec4 squares{};
                for (int x = -patch; x <= patch; ++x) {
                    const Vec4 apart =
                        other[(y - patch) * pitch + x] - own[(y - patch) * pitch + x];
                    squares += apart * apart;
                }
                return squares;
            });
            for (int k = 0; k < run; ++k) {
                const Vec4 weight = per_component<float, 4>(
                    [&](int c) { return power_of_two(max(powers[k][c], least_power)); });
                const Vec4 pixel = other[k * pitch];
                sums[k] += weight * pixel;
                totals[k] += weight * Vec4{pixel.w, pixel.w, pixel.w, 1};
            }
        }
    for (int k = 0; k < run; ++k) {
        const IVec2 place = corner + IVec2{at.x, at.y * run + k};
        if (place.y < to.size.y) store(to, place, sums[k] / max(totals[k], Vec4(1e-37f)));
    }
}

} // namespace baton::filtering
