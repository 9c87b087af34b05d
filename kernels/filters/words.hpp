// How the tuned kernels read and write 8-bit pixels: each as a word, and four at once where the
// memory allows. For nvcc alone.
#pragma once

#include <baton/algorithms/filters/raster.hpp>

namespace baton::filtering {

/// The corner of this block's tile, as `Step::launch_tiles` numbers them.
__device__ inline IVec2 tile_corner(IVec2 size, IVec2 tile) {
    const unsigned across = unsigned(size.x + tile.x - 1) / unsigned(tile.x);
    return IVec2{int(blockIdx.x % across), int(blockIdx.x / across)} * tile;
}

__device__ inline int nearest(int place, int count) {
    return ::min(::max(place, 0), count - 1);
}

/// `count` steps of `bytes` further on, in one instruction where the compiler would take four.
template <class T> __device__ T* advance(T* place, Uint32 count, Uint32 bytes = sizeof(T)) {
    asm("mad.wide.u32 %0, %1, %2, %0;" : "+l"(place) : "r"(count), "r"(bytes));
    __builtin_assume(__isGlobal(place));
    return place;
}

/// The nearest row to `y` that the picture has.
__device__ inline Uint32* row_of(const Raster& raster, int y) {
    return advance(static_cast<Uint32*>(raster.data), nearest(y, raster.size.y),
                   4 * Uint32(raster.pitch));
}

__device__ inline Uint32 read_word(const Uint32* row, int x) {
    return __ldg(advance(row, x));
}

/// Whether every row is in linear memory and starts on 16 bytes.
__device__ inline bool has_quads(const Raster& raster) {
    return raster.data && reinterpret_cast<Uint64>(raster.data) % 16 == 0 && raster.pitch % 4 == 0;
}

__device__ inline uint4 read_quad(const Uint32* first) {
    return __ldg(reinterpret_cast<const uint4*>(first));
}

/// Four pixels from any `x`, however the row is aligned.
__device__ inline uint4 gather_quad(const Uint32* row, int x, int width) {
    // Keeps the four places from being worked out before a loop, in registers that it needs.
    asm volatile("" : "+r"(x));
    const auto pixel = [&](int i) { return read_word(row, nearest(x + i, width)); };
    return {pixel(0), pixel(1), pixel(2), pixel(3)};
}

/// Writes nothing past the right or bottom edge.
__device__ inline void write_word(const Raster& to, int x, int y, Uint32 pixel) {
    if (x >= to.size.x || y >= to.size.y) return;
    if (to.data)
        *advance(row_of(to, y), x) = pixel;
    else
        surf2Dwrite(pixel, to.surface, 4 * x, y);
}

/// The same for four, from an `x` that is a multiple of 4.
__device__ inline void write_quad(const Raster& to, int x, int y, uint4 pixels) {
    if (has_quads(to) && x + 4 <= to.size.x && y < to.size.y) {
        *reinterpret_cast<uint4*>(advance(row_of(to, y), x)) = pixels;
    } else {
        write_word(to, x, y, pixels.x), write_word(to, x + 1, y, pixels.y);
        write_word(to, x + 2, y, pixels.z), write_word(to, x + 3, y, pixels.w);
    }
}

/// The same for a column, from an `at` within the picture.
template <int count>
__device__ void write_column(const Raster& to, IVec2 at, const Uint32 (&pixels)[count]) {
    if (to.data && at.y + count <= to.size.y) {
        Uint32* place = advance(row_of(to, at.y), at.x);
#pragma unroll
        for (int i = 0; i < count; ++i) *advance(place, 4 * i, Uint32(to.pitch)) = pixels[i];
    } else {
#pragma unroll
        for (int i = 0; i < count; ++i) write_word(to, at.x, at.y + i, pixels[i]);
    }
}

/// Adding this to a level leaves it rounded in the float's low byte, sooner than a conversion.
inline constexpr float low_byte_rounder = 12582912;

/// The pixel of four low bytes.
__device__ inline Uint32 join_low_bytes(float red, float green, float blue, Uint32 alpha) {
    return __byte_perm(__byte_perm(__float_as_uint(red), __float_as_uint(green), 0x40),
                       __byte_perm(__float_as_uint(blue), alpha, 0x40), 0x5410);
}

// Words of two 16-bit floats. The toolkit's header for these takes seconds to compile.

__device__ inline Uint32 pack_halves(float low, float high) {
#if __CUDA_ARCH__ >= 800
    Uint32 both;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
    return both;
#else
    return Half{low}.bits | Uint32{Half{high}.bits} << 16;
#endif
}

__device__ inline Vec2 unpack_halves(Uint32 both) {
    return Vec2(bits_as<Vec<Half, 2>>(both));
}

/// a * b + c.
__device__ inline Uint32 fma_halves(Uint32 a, Uint32 b, Uint32 c) {
#if __CUDA_ARCH__ >= 530
    asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
    return a;
#else
    const Vec2 result = unpack_halves(a) * unpack_halves(b) + unpack_halves(c);
    return pack_halves(result.x, result.y);
#endif
}

} // namespace baton::filtering
