// A separable blur is two products with a banded matrix of weights, which is cut into blocks of
// 16x16. The first product leaves each lane with just the values that the second wants of it, so
// tiles go from memory to memory through registers alone.
//
// The operands are 16-bit floats and the sums are 32-bit. Colour is premultiplied, and floats keep
// its relative precision however small alpha is, so opaque and translucent pictures take one path.
#include "banded.cuh"
#include "words.hpp"

#if __CUDA_ARCH__ >= 750

namespace baton::filtering {
namespace {

/// The tensor cores give a lane entries 2t, 2t + 1, 2t + 8 and 2t + 9 of a row. Numbering the
/// pixels of a tile so makes those four neighbours, which one instruction reads or writes.
__device__ int pixel_of(int entry) {
    return entry % 8 / 2 * 4 + entry / 8 * 2 + entry % 2;
}

/// Where a lane's pixels are in a tile: from `x` in row `y`, and in the row two below.
__device__ IVec2 lane_place() {
    const int lane = threadIdx.x % 32;
    return {lane % 4 * 4, pixel_of(lane / 4)};
}

/// The lane's part of the weights that take a tile `shift` pixels on into this one.
__device__ uint4 weight_block(const Band& band, int shift) {
    const auto weight = [&](int d) {
        float bell;
        asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(bell) : "f"(band.falloff * float(d * d)));
        return bell * (::abs(d) <= band.radius ? band.peak : 0);
    };
    const auto pair = [&](int d) { return pack_halves(weight(d), weight(d + 1)); };
    const int d = shift + lane_place().x - lane_place().y;
    // The first and last are equal. A compiler that knows it keeps one, and copies it at each use.
    return {pair(d), pair(d - 2), pair(d + 2), __shfl_sync(~0u, pair(d), threadIdx.x % 32)};
}

/// Adds the product of 16x16 weights and 16x8 values to the sums.
__device__ void multiply(float4& sums, uint4 weights, Uint32 first, Uint32 second) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
        : "r"(weights.x), "r"(weights.y), "r"(weights.z), "r"(weights.w), "r"(first), "r"(second));
#else
    const auto half = [&](Uint32 upper, Uint32 lower, Uint32 values) {
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
            "{%0,%1,%2,%3};"
            : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
            : "r"(upper), "r"(lower), "r"(values));
    };
    half(weights.x, weights.y, first);
    half(weights.z, weights.w, second);
#endif
}

/// Two pixels as a pair of 16-bit floats for each channel: colour * alpha / 2^18, and alpha / 2^9.
__device__ void premultiply_pair(Uint32 left, Uint32 right, Uint32 (&channels)[4]) {
    // Under a high byte of 0, a level reads as itself over 2^24.
    constexpr Uint32 even = 0x4140, odd = 0x4342, two_to_15 = 0x78007800;
    const Uint32 red_green = __byte_perm(left, right, 0x5140);
    const Uint32 blue_alpha = __byte_perm(left, right, 0x7362);
    channels[3] = fma_halves(__byte_perm(blue_alpha, 0, odd), two_to_15, 0);
    const Uint32 factor = fma_halves(channels[3], two_to_15, 0);
    channels[0] = fma_halves(__byte_perm(red_green, 0, even), factor, 0);
    channels[1] = fma_halves(__byte_perm(red_green, 0, odd), factor, 0);
    channels[2] = fma_halves(__byte_perm(blue_alpha, 0, even), factor, 0);
}

/// A lane's pixels of one tile of the source.
struct Quads {
    uint4 rows[2];
};

/// A tile after the first pass. Each channel has two words for each half of the columns.
struct Across {
    uint4 channels[4];
};

/// A tile during either pass, by half and channel.
struct Sums {
    float4 halves[2][4]{};

    __device__ void add(uint4 weights, const Quads& pixels) {
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            Uint32 first[4], second[4];
            premultiply_pair(pixels.rows[half].x, pixels.rows[half].y, first);
            premultiply_pair(pixels.rows[half].z, pixels.rows[half].w, second);
#pragma unroll
            for (int c = 0; c < 4; ++c) multiply(halves[half][c], weights, first[c], second[c]);
        }
    }

    __device__ Across across() const {
        Across tile;
#pragma unroll
        for (int c = 0; c < 4; ++c) {
            const float4 upper = halves[0][c], lower = halves[1][c];
            tile.channels[c] = {pack_halves(upper.x, upper.y), pack_halves(lower.x, lower.y),
                                pack_halves(upper.z, upper.w), pack_halves(lower.z, lower.w)};
        }
        return tile;
    }

    __device__ void add(uint4 weights, const Across& tile) {
#pragma unroll
        for (int c = 0; c < 4; ++c) {
            multiply(halves[0][c], weights, tile.channels[c].x, tile.channels[c].y);
            multiply(halves[1][c], weights, tile.channels[c].z, tile.channels[c].w);
        }
    }

    __device__ void write(const Raster& to, IVec2 place, const Band& band) const {
        const auto pixel = [&](int half, float float4::* entry) {
            const float alpha = halves[half][3].*entry;
            float inverse;
            asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(alpha * (255.0f / 512)));
            // Saturation also turns the not-a-number of a clear pixel into 0.
            const auto colour = [&](int c) {
                return __saturatef(halves[half][c].*entry * inverse) * 255 + low_byte_rounder;
            };
            return join_low_bytes(colour(0), colour(1), colour(2),
                                  __float_as_uint(alpha * band.alpha_scale + low_byte_rounder));
        };
        const auto quad = [&](float float4::* even, float float4::* odd) {
            return uint4{pixel(0, even), pixel(0, odd), pixel(1, even), pixel(1, odd)};
        };
        write_quad(to, place.x, place.y, quad(&float4::x, &float4::y));
        write_quad(to, place.x, place.y + 2, quad(&float4::z, &float4::w));
    }
};

/// How a warp can read its tiles: as they lie, as aligned quads that are each within the picture
/// or wholly past an edge, or only pixel by pixel.
enum class Fit { inside, quads, pixels };

__device__ Fit fit_of(const Raster& from, int left, int tiles) {
    if (!has_quads(from)) return Fit::pixels;
    if (left >= 0 && left + tiles * band_tile <= from.size.x) return Fit::inside;
    return from.size.x % 4 == 0 ? Fit::quads : Fit::pixels;
}

/// Reads tiles side by side, from the lane's `place` in the first. Call `mend_edges` next.
template <int count>
__device__ void read_tiles(const Raster& from, IVec2 place, Fit fit, Quads (&tiles)[count]) {
    const Uint32* rows[]{row_of(from, place.y), row_of(from, place.y + 2)};
    const auto read_all = [&](auto read) {
#pragma unroll
        for (int i = 0; i < 2 * count; ++i)
            tiles[i / 2].rows[i % 2] = read(rows[i % 2], i / 2 * band_tile);
    };
    if (fit == Fit::inside)
        read_all([&](const Uint32* row, int x) { return read_quad(advance(row, place.x) + x); });
    else if (fit == Fit::quads)
        read_all([&](const Uint32* row, int x) {
            return read_quad(advance(row, nearest(place.x + x, from.size.x - 3)));
        });
    else
        read_all(
            [&](const Uint32* row, int x) { return gather_quad(row, place.x + x, from.size.x); });
}

/// Spreads the edge pixel over quads that lie past it. It waits for the reads, so it comes late.
template <int count>
__device__ void mend_edges(const Raster& from, int left, Fit fit, Quads (&tiles)[count]) {
    if (fit != Fit::quads) return;
#pragma unroll
    for (int i = 0; i < 2 * count; ++i) {
        uint4& quad = tiles[i / 2].rows[i % 2];
        const int x = left + i / 2 * band_tile;
        if (x < 0) quad.y = quad.z = quad.w = quad.x;
        if (x >= from.size.x) quad.x = quad.y = quad.z = quad.w;
    }
}

/// The warp walks down a strip one tile wide, and keeps the last `blocks` tiles of the first pass.
template <int blocks>
__device__ void blur_strip(const Raster& from, const Raster& to, const Band& band, int rows) {
    constexpr int margin = (blocks - 1) * band_tile / 2;
    const IVec2 corner = tile_corner(from.size, {band_block_width, rows}) +
                         IVec2{int(threadIdx.x / 32) * band_tile, 0};
    if (corner.x >= from.size.x) return;
    const int end = ::min(corner.y + rows, from.size.y);
    const Fit fit = fit_of(from, corner.x - margin, blocks);
    const IVec2 lane = lane_place() + IVec2{corner.x, 0};

    uint4 weights[blocks];
#pragma unroll
    for (int i = 0; i < blocks; ++i) weights[i] = weight_block(band, i * band_tile - margin);

    Quads pixels[blocks];
    Across recent[blocks]{};
    read_tiles(from, lane + IVec2{-margin, corner.y - margin}, fit, pixels);
    for (int y = corner.y - 2 * margin; y < end; y += band_tile) {
        mend_edges(from, lane.x - margin, fit, pixels);
        Sums first;
#pragma unroll
        for (int i = 0; i < blocks; ++i) first.add(weights[i], pixels[i]);
        // The next pixels travel during the second pass.
        if (y + band_tile < end)
            read_tiles(from, lane + IVec2{-margin, y + margin + band_tile}, fit, pixels);
#pragma unroll
        for (int i = 0; i + 1 < blocks; ++i) recent[i] = recent[i + 1];
        recent[blocks - 1] = first.across();
        if (y < corner.y) continue;

        Sums second;
#pragma unroll
        for (int i = 0; i < blocks; ++i) second.add(weights[i], recent[i]);
        second.write(to, lane + IVec2{0, y}, band);
    }
}

/// Gives each warp its share of `tiles`, as `blur(tile, weights)`. The lane's part of block i is
/// `weights[32 * i]`.
template <class Blur>
__device__ void for_each_tile(IVec2 tiles, const Band& band, int blocks, Blur blur) {
    extern __shared__ uint4 all_weights[];
    constexpr int warps = wide_threads / 32;
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int i = warp; i < blocks; i += warps)
        all_weights[32 * i + lane] = weight_block(band, (2 * i - blocks + 1) * band_tile / 2);
    __syncthreads();
    for (int i = blockIdx.x * warps + warp; i < tiles.x * tiles.y; i += gridDim.x * warps)
        blur(i, all_weights + lane);
}

} // namespace

__global__ void __launch_bounds__(band_threads, 5)
    blur_strips_8(Raster from, Raster to, Band band, int rows) {
    blur_strip<2>(from, to, band, rows);
}

__global__ void __launch_bounds__(band_threads, 4)
    blur_strips_16(Raster from, Raster to, Band band, int rows) {
    blur_strip<3>(from, to, band, rows);
}

__global__ void __launch_bounds__(band_threads, 2)
    blur_strips_32(Raster from, Raster to, Band band, int rows) {
    blur_strip<5>(from, to, band, rows);
}

// In each wide pass, the warps of a block lie along the blur and so share their reads in the cache.

BATON_CUDA_KERNEL(blur_wide_across, Raster from, Span2<BandTile> between, Band band, int blocks) {
    const IVec2 tiles = between.size();
    for_each_tile(tiles, band, blocks, [&](int number, const uint4* weights) {
        const IVec2 tile{number % tiles.x, number / tiles.x};
        const IVec2 corner = tile * band_tile - (blocks - 1) * band_tile / 2;
        Sums sums;
        for (int i = 0; i < blocks; ++i) {
            const IVec2 at = corner + IVec2{i * band_tile, 0};
            Quads pixels[1];
            const Fit fit = fit_of(from, at.x, 1);
            read_tiles(from, at + lane_place(), fit, pixels);
            mend_edges(from, at.x + lane_place().x, fit, pixels);
            sums.add(weights[32 * i], pixels[0]);
        }
        const Across result = sums.across();
        for (int c = 0; c < 4; ++c)
            reinterpret_cast<uint4&>(between[tile].words[c][threadIdx.x % 32]) = result.channels[c];
    });
}

BATON_CUDA_KERNEL(blur_wide_down, Span2<const BandTile> between, Raster to, Band band, int blocks) {
    const IVec2 tiles = between.size() - IVec2{0, blocks - 1};
    for_each_tile(tiles, band, blocks, [&](int number, const uint4* weights) {
        const IVec2 tile{number / tiles.y, number % tiles.y};
        Sums sums;
        for (int i = 0; i < blocks; ++i) {
            const BandTile& stored = between[tile + IVec2{0, i}];
            Across values;
            for (int c = 0; c < 4; ++c)
                values.channels[c] = read_quad(&stored.words[c][threadIdx.x % 32].x);
            sums.add(weights[32 * i], values);
        }
        sums.write(to, tile * band_tile + lane_place(), band);
    });
}

} // namespace baton::filtering

#endif
