// The blurs that keep edges: bilateral and non-local means.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

/// `by_distance` has a weight for each offset from -radius to radius, and `by_difference` one for
/// each difference in levels, from the most negative.
BATON_KERNEL(bilateral, Index2 at, Raster from, Raster to, int radius, const float* by_distance,
             const float* by_difference) {
    at_depth(from, [&](auto source) {
        const Int4 own = source.levels(at.x, at.y);
        const float* const alike = by_difference + ((1 << source.bits) - 1);
        const int shows = own[3] > 0 ? 1 : 0; // A hidden colour is like every other.
        Float4 sum{}, total{};
        for (int j = 0; j <= 2 * radius; ++j)
            for (int i = 0; i <= 2 * radius; ++i) {
                const Int4 other = source.levels(at.x + i - radius, at.y + j - radius);
                const Int4 apart = (other - own) * Int4{shows, shows, shows, 1};
                const Float4 value = to_float(other);
                const Float4 weight =
                    Float4{alike[apart[0]], alike[apart[1]], alike[apart[2]], alike[apart[3]]} *
                    colour_by(value[3]) * (by_distance[i] * by_distance[j]);
                sum += weight * value;
                total += weight;
            }
        store(to, at, sum / at_least(total, least_weight) * source.step);
    });
}

/// The same with `by_difference` in shared memory, once for each lane. Any grid will do.
inline constexpr int bilateral_threads = 512, bilateral_most_radius = 8;
inline constexpr Index bilateral_table_bytes = 511 * 32 * 4;
BATON_CUDA_KERNEL(bilateral_by_table, Raster from, Raster to, int radius, const float* by_distance,
                  const float* by_difference);

/// Copies the part of the picture at `corner`, so that `denoise` need not clamp or convert.
BATON_KERNEL(premultiply_part, Index2 at, Raster from, IVec2 corner, Span2<Float4> part) {
    at_depth(from, [&](auto source) {
        part[at] = premultiplied(source(corner.x + at.x, corner.y + at.y));
    });
}

/// 2 to a power from -126 to 0, within 0.0005%. Unlike exp2f, the CPU can do four at once.
BATON_FN Float4 power_of_two(Float4 power) {
    constexpr float rounder = 12582912; // Adding it leaves the nearest integer in the low bits.
    const Float4 rounded = power + rounder, f = power - (rounded - rounder);
    const Float4 near = 1 + f * (0.693124f + f * (0.240224f + f * (0.0559064f + f * 0.00967f)));
    const Int4 exponent = bits_as<Int4>(rounded) - bits_as<int>(float{rounder});
    return bits_as<Float4>(bits_as<Int4>(near) + exponent * (1 << 23));
}

/// Even the least similar patch has a weight of 2 to this power, so no sum of weights is 0.
inline constexpr float least_power = -64;

/// Fills the part of `to` at `corner`. `part` has whole runs of rows, and a margin of
/// `radius + patch`. The pixels of a run share the sums along their patches' rows, which `falloff`
/// weighs into a power of two.
BATON_KERNEL(denoise, Index2 at, Span2<const Float4> part, IVec2 corner, Raster to, int radius,
             int patch, const float* falloff) {
    const Float4* own = &part[IVec2{at.x, at.y * run} + (radius + patch)];
    const auto pitch = static_cast<long long>(part.pitch());
    Float4 sums[run]{}, totals[run]{};
    for (int dy = -radius; dy <= radius; ++dy)
        for (int dx = -radius; dx <= radius; ++dx) {
            const Float4* other = own + dy * pitch + dx;
            Float4 powers[run]{};
            weigh_run(powers, falloff, 2 * patch + 1, [&](int y) {
                Float4 squares{};
                for (int x = -patch; x <= patch; ++x) {
                    const Float4 apart =
                        other[(y - patch) * pitch + x] - own[(y - patch) * pitch + x];
                    squares += apart * apart;
                }
                return squares;
            });
            for (int k = 0; k < run; ++k) {
                const Float4 weight = power_of_two(at_least(powers[k], least_power));
                const Float4 pixel = other[k * pitch];
                sums[k] += weight * pixel;
                totals[k] += weight * colour_by(pixel[3]);
            }
        }
    for (int k = 0; k < run; ++k) {
        const IVec2 place = corner + IVec2{at.x, at.y * run + k};
        if (place.y < to.size.y) store(to, place, sums[k] / at_least(totals[k], least_weight));
    }
}

} // namespace baton::filtering
