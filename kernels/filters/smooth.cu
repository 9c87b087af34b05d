// The bilateral filter at three instructions for each channel of each neighbour: an address, a
// look-up that gives a weight and the weighted difference, and one multiply-add of both.
#include "smooth.cuh"
#include "words.hpp"

namespace baton::filtering {
namespace {

/// Each lane has its own bank of the table, so look-ups never wait for each other.
constexpr int table_stride = 32 * 4;
constexpr int rows = 4;

__device__ int level_of(Uint32 pixel, int channel) {
    return int(__byte_perm(pixel, 0, 0x4440 | channel));
}

/// The entry for a channel of `pixel`, given the address of that for level 0.
__device__ Uint32 look_up(Uint32 first, Uint32 pixel, int channel) {
#if __CUDA_ARCH__ >= 610
    const Uint32 address = __dp4a(pixel, Uint32{table_stride} << 8 * channel, first);
#else
    const Uint32 address = first + level_of(pixel, channel) * table_stride;
#endif
    return *static_cast<const Uint32*>(__cvta_shared_to_generic(address));
}

/// Filters `rows` pixels down from `at`, unless any that they read is not opaque. `table` is the
/// address of the lane's entry for a difference of 0.
template <int radius>
__device__ bool filter_opaque(const Raster& from, const Raster& to, IVec2 at,
                              const float* by_distance, Uint32 table) {
    constexpr Uint32 opaque = 0xff000000;
    Uint32 own[rows], common = opaque;
#pragma unroll
    for (int k = 0; k < rows; ++k) common &= own[k] = read_word(row_of(from, at.y + k), at.x);
    Uint32 by_row[radius + 1];
#pragma unroll
    for (int j = 0; j <= radius; ++j)
        by_row[j] = pack_halves(by_distance[radius + j], by_distance[radius + j]);

    const auto* pixels = static_cast<const Uint32*>(from.data);
    Uint32 starts[rows + 2 * radius]; // Pointers to the rows would not fit the registers.
#pragma unroll
    for (int j = 0; j < rows + 2 * radius; ++j)
        starts[j] = nearest(at.y + j - radius, from.size.y) * Uint32(from.pitch);

    Vec2 totals[rows][3]{};
#pragma unroll 1
    for (int i = 0; i <= 2 * radius && common == opaque; ++i) {
        const int x = nearest(at.x + i - radius, from.size.x);
        Uint32 column[rows + 2 * radius];
#pragma unroll
        for (int j = 0; j < rows + 2 * radius; ++j)
            common &= column[j] = __ldg(pixels + (starts[j] + x));
        const float by_column = by_distance[i];
#pragma unroll
        for (int c = 0; c < 3; ++c)
#pragma unroll
            for (int k = 0; k < rows; ++k) {
                const Uint32 alike = table - level_of(own[k], c) * table_stride;
                Uint32 sums = 0; // 16-bit floats are precise enough for one column.
#pragma unroll
                for (int j = -radius; j <= radius; ++j)
                    sums = fma_halves(look_up(alike, column[k + radius + j], c), by_row[::abs(j)],
                                      sums);
                totals[k][c] += unpack_halves(sums) * by_column;
            }
    }
    if (common != opaque) return false;

#pragma unroll
    for (int k = 0; k < rows; ++k) {
        const auto mean = [&](int c) {
            const float level =
                float(level_of(own[k], c)) + __fdividef(totals[k][c].y, totals[k][c].x);
            return clamp(level, 0, 255) + low_byte_rounder;
        };
        own[k] = join_low_bytes(mean(0), mean(1), mean(2), 255);
    }
    write_column(to, at, own);
    return true;
}

template <int radius = bilateral_most_radius, class... Arguments>
__device__ bool filter_opaque_at(int wanted, const Arguments&... arguments) {
    if constexpr (radius > 1)
        if (wanted < radius) return filter_opaque_at<radius - 1>(wanted, arguments...);
    return filter_opaque<radius>(arguments...);
}

} // namespace

__global__ void __launch_bounds__(bilateral_threads, 1)
    bilateral_by_table(Raster from, Raster to, int radius, const float* by_distance,
                       const float* by_difference) {
    extern __shared__ Uint32 table[];
#pragma unroll 8
    for (int i = threadIdx.x; i < 511 * 32; i += bilateral_threads) {
        const float weight = by_difference[i / 32];
        table[i] = pack_halves(weight, weight * float(i / 32 - 255));
    }
    __syncthreads();

    const int lane = threadIdx.x % 32, warps = bilateral_threads / 32;
    const IVec2 size = from.size, tiles = (size + IVec2{31, rows - 1}) / IVec2{32, rows};
    const auto own_table = Uint32(__cvta_generic_to_shared(table + 255 * 32 + lane));
    for (int i = blockIdx.x * warps + threadIdx.x / 32; i < tiles.x * tiles.y;
         i += gridDim.x * warps) {
        const IVec2 at{i % tiles.x * 32 + lane, i / tiles.x * rows};
        if (at.x >= size.x) continue;
        if (filter_opaque_at(radius, from, to, at, by_distance, own_table)) continue;
        for (int y = at.y; y < ::min(at.y + rows, size.y); ++y)
            bilateral_element({at.x, y, size.x, size.y}, from, to, radius, by_distance,
                              by_difference);
    }
}

} // namespace baton::filtering
