// Edge-preserving blurs: bilateral and non-local means.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

/// Takes every `step`th neighbour from `first` on. `gather` may add other threads' sums to these,
/// and says whether this thread stores the result.
BATON_FN void bilateral_part(IVec2 at, const ImageView& from, const ImageView& to, int radius,
                             const float* spatial_weights, const float* range_weights, IVec2 first,
                             IVec2 step, const auto& gather) {
    with_sampler(from, [&](auto source) {
        const Int4 centre = source.levels(at.x, at.y);
        const float* const range_weight = range_weights + ((1 << source.bits) - 1);
        // The colour of a fully transparent centre is taken to match every neighbour's.
        const int visible = centre[3] > 0 ? 1 : 0;
        Float4 sum{}, total{};
        for (int j = first.y; j <= 2 * radius; j += step.y)
            for (int i = first.x; i <= 2 * radius; i += step.x) {
                const Int4 other = source.levels(at.x + i - radius, at.y + j - radius);
                const Int4 difference = (other - centre) * Int4{visible, visible, visible, 1};
                const Float4 value = to_float(other);
                const Float4 weight =
                    Float4{range_weight[difference[0]], range_weight[difference[1]],
                           range_weight[difference[2]], range_weight[difference[3]]} *
                    rgb_scale(value[3]) * (spatial_weights[i] * spatial_weights[j]);
                sum += weight * value;
                total += weight;
            }
        if (gather(sum, total))
            store(to, at, sum / at_least(total, least_weight) * source.unorm_scale);
    });
}

/// `spatial_weights` has a weight for each offset from -radius to radius, and `range_weights` one
/// for each difference in levels, from the most negative.
BATON_KERNEL(bilateral, Index2 at, int top, ImageView from, ImageView to, int radius,
             const float* spatial_weights, const float* range_weights) {
    bilateral_part({at.x, top + at.y}, from, to, radius, spatial_weights, range_weights, {0, 0},
                   {1, 1}, [](Float4&, Float4&) { return true; });
}

/// The same with a copy of `range_weights` in shared memory for each lane. Any grid will do.
inline constexpr int bilateral_threads = 512, bilateral_most_radius = 8;
inline constexpr Index bilateral_table_bytes = 511 * 32 * 4;
static_assert(bilateral_table_bytes <= 64 << 10, "capability 7.5 has no more");
BATON_CUDA_KERNEL(bilateral_by_table, ImageView from, ImageView to, int radius,
                  const float* spatial_weights, const float* range_weights);

/// Copies the part of the picture at `corner`, so that `denoise` need not clamp or convert.
BATON_KERNEL(premultiply_part, Index2 at, ImageView from, IVec2 corner, Span2<Float4> part) {
    with_sampler(from, [&](auto source) {
        part[at] = premultiplied(source(corner.x + at.x, corner.y + at.y));
    });
}

/// 2 to a power from -126 to 0, within 0.0005%. Unlike exp2f, the CPU can do four at once.
BATON_FN Float4 fast_exp2(Float4 power) {
    constexpr float rounder = 12582912; // Adding it leaves the nearest integer in the low bits.
    const Float4 rounded = power + rounder, f = power - (rounded - rounder);
    const Float4 mantissa = 1 + f * (0.693124f + f * (0.240224f + f * (0.0559064f + f * 0.00967f)));
    const Int4 exponent = bits_as<Int4>(rounded) - bits_as<int>(float{rounder});
    return bits_as<Float4>(bits_as<Int4>(mantissa) + exponent * (1 << 23));
}

/// Even the least similar patch has a weight of 2 to this power, so no sum of weights is 0.
inline constexpr float least_power = -64;

/// Non-local means, for the part of `to` at `corner`. The height of `part` is a multiple of
/// `run_length`, plus a margin of `radius + patch` all round. The pixels of a run share the sums of
/// squared differences along their patches' rows. `falloff` scales those to the base-2 exponent of
/// a weight.
BATON_KERNEL(denoise, Index2 at, Span2<const Float4> part, IVec2 corner, ImageView to, int radius,
             int patch, const float* falloff) {
    const Float4* centre = &part[IVec2{at.x, at.y * run_length} + (radius + patch)];
    const auto pitch = static_cast<Int64>(part.pitch());
    Float4 sums[run_length]{}, totals[run_length]{};
    for (int dy = -radius; dy <= radius; ++dy)
        for (int dx = -radius; dx <= radius; ++dx) {
            // Compare each pixel's patch with the patch at this offset.
            const Float4* other = centre + dy * pitch + dx;
            Float4 exponents[run_length]{};
            convolve_run(exponents, falloff, 2 * patch + 1, [&](int y) {
                Float4 squares{};
                for (int x = -patch; x <= patch; ++x) {
                    const Float4 difference =
                        other[(y - patch) * pitch + x] - centre[(y - patch) * pitch + x];
                    squares += difference * difference;
                }
                return squares;
            });

            // Add the pixel at this offset, weighted by how similar its patch is.
            for (int k = 0; k < run_length; ++k) {
                const Float4 weight = fast_exp2(at_least(exponents[k], least_power));
                const Float4 pixel = other[k * pitch];
                sums[k] += weight * pixel;
                totals[k] += weight * rgb_scale(pixel[3]);
            }
        }

    // Store the weighted means.
    for (int k = 0; k < run_length; ++k) {
        const IVec2 position = corner + IVec2{at.x, at.y * run_length + k};
        if (position.y < to.size.y)
            store(to, position, sums[k] / at_least(totals[k], least_weight));
    }
}

} // namespace baton::filtering
