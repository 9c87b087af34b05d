// A separable blur is two products with a banded matrix of weights, which is cut into blocks of
// 16x16. The first product leaves each lane with exactly the values that it must supply to the
// second, so a tile stays in registers from its load to its store.
//
// The operands are 16-bit floats and the sums are 32-bit. Colour is premultiplied, and floats keep
// its relative precision however small alpha is, so opaque and translucent pictures take one path.
#include "banded.cuh"

#include "packed_pixels.hpp"

#if __CUDA_ARCH__ >= 750

namespace baton::filtering {
namespace {

/// The tensor cores give a lane entries 2t, 2t + 1, 2t + 8 and 2t + 9 of a row. This maps those
/// four entries to adjacent pixels of the tile, so that one instruction reads or writes them.
__device__ int pixel_of(int entry) {
    return entry % 8 / 2 * 4 + entry / 8 * 2 + entry % 2;
}

/// Where a lane's pixels are in a tile: four from `x` in row `y`, and four more in row `y + 2`.
__device__ IVec2 lane_offset() {
    const int lane = threadIdx.x % 32;
    return {lane % 4 * 4, pixel_of(lane / 4)};
}

/// The lane's part of the 16x16 weights by which the tile `shift` pixels away adds to this one.
__device__ uint4 weight_block(const Band& band, int shift) {
    const auto weight = [&](int d) {
        float gaussian;
        asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(gaussian) : "f"(band.falloff * float(d * d)));
        return gaussian * (::abs(d) <= band.radius ? band.peak : 0);
    };
    const auto pair = [&](int d) { return pack_halves(weight(d), weight(d + 1)); };
    const int d = shift + lane_offset().x - lane_offset().y;
    // The first and last are equal. The shuffle hides that from the compiler, which would keep just
    // one and copy it at each use.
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
    // With a high byte of 0, a level is a denormal 16-bit float whose value is level / 2^24.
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
struct SourceTile {
    uint4 rows[2];
};

/// A lane's part of a tile after the horizontal pass, as pairs of 16-bit floats. Each channel has
/// two pairs for each half of the columns.
struct PackedTile {
    uint4 channels[4];
};

/// A lane's 32-bit sums during either pass, for each half of the tile and each channel.
struct Accumulator {
    float4 halves[2][4]{};

    /// The horizontal pass: premultiplies a tile of the source, and adds it with these weights.
    __device__ void add(uint4 weights, const SourceTile& pixels) {
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            Uint32 first[4], second[4];
            premultiply_pair(pixels.rows[half].x, pixels.rows[half].y, first);
            premultiply_pair(pixels.rows[half].z, pixels.rows[half].w, second);
#pragma unroll
            for (int c = 0; c < 4; ++c) multiply(halves[half][c], weights, first[c], second[c]);
        }
    }

    /// Rounds the sums to 16-bit floats, as operands for the vertical pass.
    __device__ PackedTile packed() const {
        PackedTile tile;
#pragma unroll
        for (int c = 0; c < 4; ++c) {
            const float4 upper = halves[0][c], lower = halves[1][c];
            tile.channels[c] = {pack_halves(upper.x, upper.y), pack_halves(lower.x, lower.y),
                                pack_halves(upper.z, upper.w), pack_halves(lower.z, lower.w)};
        }
        return tile;
    }

    /// The vertical pass: adds a result of the horizontal pass with these weights.
    __device__ void add(uint4 weights, const PackedTile& tile) {
#pragma unroll
        for (int c = 0; c < 4; ++c) {
            multiply(halves[0][c], weights, tile.channels[c].x, tile.channels[c].y);
            multiply(halves[1][c], weights, tile.channels[c].z, tile.channels[c].w);
        }
    }

    /// Divides colour by alpha, rounds to 8 bits, and stores the lane's eight pixels.
    __device__ void write(const ImageView& to, IVec2 position, const Band& band) const {
        const auto pixel = [&](int half, float float4::* entry) {
            const float alpha = halves[half][3].*entry;
            float inverse;
            asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(alpha * (255.0f / 512)));
            // Saturation also turns the NaN of a fully transparent pixel into 0.
            const auto colour = [&](int c) {
                return __saturatef(halves[half][c].*entry * inverse) * 255 + low_byte_rounder;
            };
            return join_low_bytes(colour(0), colour(1), colour(2),
                                  __float_as_uint(alpha * band.alpha_scale + low_byte_rounder));
        };
        const auto quad = [&](float float4::* even, float float4::* odd) {
            return uint4{pixel(0, even), pixel(0, odd), pixel(1, even), pixel(1, odd)};
        };
        write_quad(to, position.x, position.y, quad(&float4::x, &float4::y));
        write_quad(to, position.x, position.y + 2, quad(&float4::z, &float4::w));
    }
};

/// How a warp can read its tiles: with no clamping, as aligned quads that are each within the
/// picture or wholly past an edge, or only pixel by pixel.
enum class ReadMode { inside, quads, pixels };

__device__ ReadMode read_mode(const ImageView& from, int left, int tiles) {
    if (!is_quad_aligned(from)) return ReadMode::pixels;
    if (left >= 0 && left + tiles * band_tile <= from.size.x) return ReadMode::inside;
    return from.size.x % 4 == 0 ? ReadMode::quads : ReadMode::pixels;
}

/// Reads tiles side by side, from the lane's `position` in the first. Call `clamp_to_edge` next.
template <int count>
__device__ void read_tiles(const ImageView& from, IVec2 position, ReadMode mode,
                           SourceTile (&tiles)[count]) {
    const Uint32* rows[]{clamped_row(from, position.y), clamped_row(from, position.y + 2)};
    const auto read_all = [&](auto read) {
#pragma unroll
        for (int i = 0; i < 2 * count; ++i)
            tiles[i / 2].rows[i % 2] = read(rows[i % 2], i / 2 * band_tile);
    };
    if (mode == ReadMode::inside)
        read_all([&](const Uint32* row, int x) { return read_quad(advance(row, position.x) + x); });
    else if (mode == ReadMode::quads)
        read_all([&](const Uint32* row, int x) {
            return read_quad(advance(row, clamp_index(position.x + x, from.size.x - 3)));
        });
    else
        read_all([&](const Uint32* row, int x) {
            return gather_quad(row, position.x + x, from.size.x);
        });
}

/// Fills the quads that lie past an edge with the edge pixel. This waits for the loads, so it is
/// separate from `read_tiles` and is called as late as possible.
template <int count>
__device__ void clamp_to_edge(const ImageView& from, int left, ReadMode mode,
                              SourceTile (&tiles)[count]) {
    if (mode != ReadMode::quads) return;
#pragma unroll
    for (int i = 0; i < 2 * count; ++i) {
        uint4& quad = tiles[i / 2].rows[i % 2];
        const int x = left + i / 2 * band_tile;
        if (x < 0) quad.y = quad.z = quad.w = quad.x;
        if (x >= from.size.x) quad.x = quad.y = quad.z = quad.w;
    }
}

/// Both passes in one. The warp walks down a strip one tile wide, and keeps the last `blocks` tiles
/// of the horizontal pass in registers.
template <int blocks>
__device__ void blur_strip(const ImageView& from, const ImageView& to, const Band& band, int rows) {
    // Find the warp's strip, and how its pixels can be read.
    constexpr int margin = (blocks - 1) * band_tile / 2;
    const IVec2 corner = tile_corner(from.size, {band_block_width, rows}) +
                         IVec2{int(threadIdx.x / 32) * band_tile, 0};
    if (corner.x >= from.size.x) return;
    const int end = ::min(corner.y + rows, from.size.y);
    const ReadMode mode = read_mode(from, corner.x - margin, blocks);
    const IVec2 lane = lane_offset() + IVec2{corner.x, 0};

    // Compute the lane's weights, which serve both passes.
    uint4 weights[blocks];
#pragma unroll
    for (int i = 0; i < blocks; ++i) weights[i] = weight_block(band, i * band_tile - margin);

    // Load the first row of tiles, which starts a margin above the strip.
    SourceTile pixels[blocks];
    PackedTile recent[blocks]{};
    read_tiles(from, lane + IVec2{-margin, corner.y - margin}, mode, pixels);
    for (int y = corner.y - 2 * margin; y < end; y += band_tile) {
        // Blur this row of tiles horizontally, into one tile.
        clamp_to_edge(from, lane.x - margin, mode, pixels);
        Accumulator first;
#pragma unroll
        for (int i = 0; i < blocks; ++i) first.add(weights[i], pixels[i]);

        // Prefetch the next row of tiles, so that the vertical pass hides the latency.
        if (y + band_tile < end)
            read_tiles(from, lane + IVec2{-margin, y + margin + band_tile}, mode, pixels);

        // Push the result into the window of recent tiles, and go on until that is full.
#pragma unroll
        for (int i = 0; i + 1 < blocks; ++i) recent[i] = recent[i + 1];
        recent[blocks - 1] = first.packed();
        if (y < corner.y) continue;

        // Blur the window vertically, and store the finished tile.
        Accumulator second;
#pragma unroll
        for (int i = 0; i < blocks; ++i) second.add(weights[i], recent[i]);
        second.write(to, lane + IVec2{0, y}, band);
    }
}

/// Calls `blur(number, weights)` for each of the warp's share of `tiles`. The lane's part of block
/// i is `weights[32 * i]`.
template <class Blur>
__device__ void for_each_tile(IVec2 tiles, const Band& band, int blocks, Blur blur) {
    // Compute every block of weights once, in shared memory.
    extern __shared__ uint4 all_weights[];
    constexpr int warps = wide_threads / 32;
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int i = warp; i < blocks; i += warps)
        all_weights[32 * i + lane] = weight_block(band, (2 * i - blocks + 1) * band_tile / 2);
    __syncthreads();

    // Share the tiles among all of the grid's warps.
    for (int i = blockIdx.x * warps + warp; i < tiles.x * tiles.y; i += gridDim.x * warps)
        blur(i, all_weights + lane);
}

} // namespace

__global__ void __launch_bounds__(band_threads, 5)
    blur_strips_8(ImageView from, ImageView to, Band band, int rows) {
    blur_strip<2>(from, to, band, rows);
}

__global__ void __launch_bounds__(band_threads, 4)
    blur_strips_16(ImageView from, ImageView to, Band band, int rows) {
    blur_strip<3>(from, to, band, rows);
}

__global__ void __launch_bounds__(band_threads, 2)
    blur_strips_32(ImageView from, ImageView to, Band band, int rows) {
    blur_strip<5>(from, to, band, rows);
}

// In each wide pass, a block's warps take consecutive tiles in the direction of the blur, so most
// of their reads are shared in the cache.

BATON_CUDA_KERNEL(blur_wide_across, ImageView from, Span2<BandTile> between, Band band,
                  int blocks) {
    const IVec2 tiles = between.size();
    for_each_tile(tiles, band, blocks, [&](int number, const uint4* weights) {
        // Sum the weighted tiles of the source that lie within the band, from left to right.
        const IVec2 tile{number % tiles.x, number / tiles.x};
        const IVec2 corner = tile * band_tile - (blocks - 1) * band_tile / 2;
        Accumulator sums;
        for (int i = 0; i < blocks; ++i) {
            const IVec2 at = corner + IVec2{i * band_tile, 0};
            SourceTile pixels[1];
            const ReadMode mode = read_mode(from, at.x, 1);
            read_tiles(from, at + lane_offset(), mode, pixels);
            clamp_to_edge(from, at.x + lane_offset().x, mode, pixels);
            sums.add(weights[32 * i], pixels[0]);
        }

        // Store the sums as 16-bit floats, in the layout that the vertical pass loads.
        const PackedTile result = sums.packed();
        for (int c = 0; c < 4; ++c)
            reinterpret_cast<uint4&>(between[tile].fragments[c][threadIdx.x % 32]) =
                result.channels[c];
    });
}

BATON_CUDA_KERNEL(blur_wide_down, Span2<const BandTile> between, ImageView to, Band band,
                  int blocks) {
    const IVec2 tiles = between.size() - IVec2{0, blocks - 1};
    for_each_tile(tiles, band, blocks, [&](int number, const uint4* weights) {
        // Sum the weighted tiles of the horizontal pass, from top to bottom.
        const IVec2 tile{number / tiles.y, number % tiles.y};
        Accumulator sums;
        for (int i = 0; i < blocks; ++i) {
            const BandTile& stored = between[tile + IVec2{0, i}];
            PackedTile values;
            for (int c = 0; c < 4; ++c)
                values.channels[c] = read_quad(&stored.fragments[c][threadIdx.x % 32].x);
            sums.add(weights[32 * i], values);
        }

        // Convert the sums to pixels, and store them.
        sums.write(to, tile * band_tile + lane_offset(), band);
    });
}

} // namespace baton::filtering

#endif
