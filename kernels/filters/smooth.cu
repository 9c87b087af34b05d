// The bilateral filter at three instructions for each channel of each neighbour: an address, a
// look-up that gives a weight and the weighted difference, and one multiply-add of both.
#include "smooth.cuh"

#include "packed_pixels.hpp"

namespace baton::filtering {
namespace {

/// Each lane has a copy of the table in its own bank, so look-ups have no bank conflicts.
constexpr int table_stride = 32 * 4;
constexpr int rows = 4;

__device__ int level_of(Uint32 pixel, int channel) {
    return int(__byte_perm(pixel, 0, 0x4440 | channel));
}

/// The table's entry for a channel of `pixel`. `first` is the address of the entry for level 0.
__device__ Uint32 look_up(Uint32 first, Uint32 pixel, int channel) {
#if __CUDA_ARCH__ >= 610
    const Uint32 address = __dp4a(pixel, Uint32{table_stride} << 8 * channel, first);
#else
    const Uint32 address = first + level_of(pixel, channel) * table_stride;
#endif
    return *static_cast<const Uint32*>(__cvta_shared_to_generic(address));
}

/// Filters `rows` pixels down from `at`, and returns a bit for each that it has got wrong. Without
/// `has_alpha` that is all of them, unwritten, if any pixel that they read is not opaque. With it,
/// it is those that are clear and have a neighbour that is not. `table` is the address of the
/// lane's entry for a difference of 0.
template <int radius, bool has_alpha>
__device__ Uint32 filter_column(const ImageView& from, const ImageView& to, IVec2 at,
                                const float* spatial_weights, Uint32 table) {
    // Load the centre pixels. `common` stays equal to `opaque` while every alpha read is 255.
    constexpr Uint32 opaque = 0xff000000;
    Uint32 centre[rows], common = opaque;
#pragma unroll
    for (int k = 0; k < rows; ++k)
        common &= centre[k] = read_pixel(clamped_row(from, at.y + k), at.x);

    // Pack the spatial weight of each row twice, to scale both halves of a table entry.
    Uint32 row_weights[radius + 1];
#pragma unroll
    for (int j = 0; j <= radius; ++j)
        row_weights[j] = pack_halves(spatial_weights[radius + j], spatial_weights[radius + j]);

    // Find where each row starts, as an offset: pointers would not fit in the registers.
    const auto* pixels = static_cast<const Uint32*>(from.data);
    Uint32 starts[rows + 2 * radius];
#pragma unroll
    for (int j = 0; j < rows + 2 * radius; ++j)
        starts[j] = clamp_index(at.y + j - radius, from.size.y) * Uint32(from.pitch);

    // Sum the weights (x) and the weighted differences (y), one column of the window at a time.
    constexpr int channels = has_alpha ? 4 : 3;
    Vec2 totals[rows][channels]{};
    Uint32 any = 0;
#pragma unroll 1
    for (int i = 0; i <= 2 * radius && (has_alpha || common == opaque); ++i) {
        // Load the column, which all of the results share.
        const int x = clamp_index(at.x + i - radius, from.size.x);
        Uint32 column[rows + 2 * radius];
#pragma unroll
        for (int j = 0; j < rows + 2 * radius; ++j)
            common &= column[j] = __ldg(pixels + (starts[j] + x));

        // A colour also counts by its alpha, scaled so that a column's sum fits in 16-bit floats.
        Uint32 alphas[rows + 2 * radius];
#pragma unroll
        for (int j = 0; has_alpha && j < rows + 2 * radius; ++j) {
            const float alpha = float(level_of(column[j], 3)) / 32;
            alphas[j] = pack_halves(alpha, alpha);
            any |= column[j];
        }

        // Look up each neighbour by its difference from the centre, and add it in.
        const float column_weight = spatial_weights[i];
#pragma unroll
        for (int n = 0; n < channels * rows; ++n) {
            // A pixel's colours share their weights, so with alpha they go one after another.
            const int c = has_alpha ? n % channels : n / rows,
                      k = has_alpha ? n / channels : n % rows;
            const Uint32 level_zero = table - level_of(centre[k], c) * table_stride;
            Uint32 sums = 0; // 16-bit floats are precise enough for one column.
#pragma unroll
            for (int j = -radius; j <= radius; ++j) {
                Uint32 weight = row_weights[::abs(j)];
                if (has_alpha && c < 3) weight = fma_halves(weight, alphas[k + radius + j], 0);
                sums = fma_halves(look_up(level_zero, column[k + radius + j], c), weight, sums);
            }
            totals[k][c] += unpack_halves(sums) * column_weight;
        }
    }
    if (!has_alpha && common != opaque) return (1 << rows) - 1;

    // Add the mean difference to each centre pixel, and store the results.
    Uint32 wrong = 0;
#pragma unroll
    for (int k = 0; k < rows; ++k) {
        const auto mean = [&](int c) {
            const float level =
                float(level_of(centre[k], c)) + __fdividef(totals[k][c].y, totals[k][c].x);
            return clamp(level, 0, 255) + low_byte_rounder;
        };
        if (has_alpha && (centre[k] & opaque) == 0) {
            wrong |= Uint32((any & opaque) != 0) << k;
            centre[k] = 0;
        } else {
            centre[k] = join_low_bytes(mean(0), mean(1), mean(2),
                                       has_alpha ? __float_as_uint(mean(channels - 1)) : 255);
        }
    }
    write_column(to, at, centre);
    return wrong;
}

/// Calls the `filter_column` that was compiled for the radius `wanted`.
template <int radius = bilateral_most_radius, class... Arguments>
__device__ Uint32 filter_column_at(int wanted, const Arguments&... arguments) {
    if constexpr (radius > 1)
        if (wanted < radius) return filter_column_at<radius - 1>(wanted, arguments...);
    return filter_column<radius, false>(arguments...) ? filter_column<radius, true>(arguments...)
                                                      : 0;
}

} // namespace

__global__ void __launch_bounds__(bilateral_threads, 1)
    bilateral_by_table(ImageView from, ImageView to, int radius, const float* spatial_weights,
                       const float* range_weights) {
    // Fill the table: for each difference and lane, the weight and the weighted difference.
    extern __shared__ Uint32 table[];
#pragma unroll 8
    for (int i = threadIdx.x; i < 511 * 32; i += bilateral_threads) {
        const float weight = range_weights[i / 32];
        table[i] = pack_halves(weight, weight * float(i / 32 - 255));
    }
    __syncthreads();

    // Share the tiles, of 32 columns by `rows`, among all of the grid's warps.
    const int lane = threadIdx.x % 32, warps = bilateral_threads / 32;
    const IVec2 size = from.size, tiles = (size + IVec2{31, rows - 1}) / IVec2{32, rows};
    const auto lane_table = Uint32(__cvta_generic_to_shared(table + 255 * 32 + lane));
    for (int i = blockIdx.x * warps + threadIdx.x / 32; i < tiles.x * tiles.y;
         i += gridDim.x * warps) {
        const IVec2 at{i % tiles.x * 32 + lane, i / tiles.x * rows};
        const Uint32 wrong =
            at.x < size.x ? filter_column_at(radius, from, to, at, spatial_weights, lane_table) : 0;
        __syncwarp();

        // A clear pixel has no colour to take differences from. The whole warp redoes each.
        const auto gather = [&](Float4& sum, Float4& total) {
            for (int step = 16; step > 0; step /= 2)
                for (int c = 0; c < 4; ++c) {
                    sum[c] += __shfl_xor_sync(~0u, sum[c], step);
                    total[c] += __shfl_xor_sync(~0u, total[c], step);
                }
            return lane == 0;
        };
        if (!__any_sync(~0u, wrong != 0)) continue;
#pragma unroll 1
        for (int k = 0; k < rows && at.y + k < size.y; ++k)
            for (Uint32 lanes = __ballot_sync(~0u, wrong >> k & 1); lanes != 0; lanes &= lanes - 1)
                bilateral_part({at.x - lane + __ffs(int(lanes)) - 1, at.y + k}, from, to, radius,
                               spatial_weights, range_weights, {lane % 4, lane / 4}, {4, 8},
                               gather);
    }
}

} // namespace baton::filtering
