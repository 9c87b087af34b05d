// How the tuned kernels read and write 8-bit RGBA: a pixel is packed in one 32-bit word, and a quad
// is four pixels of a row, moved by one 16-byte access where alignment allows. For nvcc only.
#pragma once

#include <baton/algorithms/filters/raster.hpp>

namespace baton::filtering {

/// The top left pixel of this block's tile. `Step::launch_tiles` numbers tiles row by row.
__device__ inline IVec2 tile_corner(IVec2 size, IVec2 tile, unsigned first = 0) {
    const unsigned across = unsigned(size.x + tile.x - 1) / unsigned(tile.x),
                   number = first + blockIdx.x;
    return IVec2{int(number % across), int(number / across)} * tile;
}

__device__ inline int clamp_index(int index, int count) {
    return ::min(::max(index, 0), count - 1);
}

/// Advances a pointer by `count * bytes`, in one instruction where the compiler would take four.
template <class T> __device__ T* advance(T* address, Uint32 count, Uint32 bytes = sizeof(T)) {
    asm("mad.wide.u32 %0, %1, %2, %0;" : "+l"(address) : "r"(count), "r"(bytes));
    __builtin_assume(__isGlobal(address));
    return address;
}

/// The start of row `y`, clamped to the picture.
__device__ inline Uint32* clamped_row(const ImageView& view, int y) {
    return advance(static_cast<Uint32*>(view.data), clamp_index(y, view.size.y),
                   4 * Uint32(view.pitch));
}

__device__ inline Uint32 read_pixel(const Uint32* row, int x) {
    return __ldg(advance(row, x));
}

/// Whether the picture is in linear memory, with every row aligned to 16 bytes.
__device__ inline bool is_quad_aligned(const ImageView& view) {
    return view.data && reinterpret_cast<Uint64>(view.data) % 16 == 0 && view.pitch % 4 == 0;
}

__device__ inline uint4 read_quad(const Uint32* first) {
    return __ldg(reinterpret_cast<const uint4*>(first));
}

/// Reads four pixels one by one, clamped to the edge, so `x` and the row need no alignment.
__device__ inline uint4 gather_quad(const Uint32* row, int x, int width) {
    // Stops the compiler from hoisting the four addresses out of a loop that needs the registers.
    asm volatile("" : "+r"(x));
    const auto pixel = [&](int i) { return read_pixel(row, clamp_index(x + i, width)); };
    return {pixel(0), pixel(1), pixel(2), pixel(3)};
}

/// Writes nothing past the right or bottom edge.
__device__ inline void write_pixel(const ImageView& to, int x, int y, Uint32 pixel) {
    if (x >= to.size.x || y >= to.size.y) return;
    if (to.data)
        *advance(clamped_row(to, y), x) = pixel;
    else
        surf2Dwrite(pixel, to.surface, 4 * x, y);
}

/// The same for four pixels of a row, from an `x` that is a multiple of 4.
__device__ inline void write_quad(const ImageView& to, int x, int y, uint4 pixels) {
    if (is_quad_aligned(to) && x + 4 <= to.size.x && y < to.size.y) {
        *reinterpret_cast<uint4*>(advance(clamped_row(to, y), x)) = pixels;
    } else {
        write_pixel(to, x, y, pixels.x), write_pixel(to, x + 1, y, pixels.y);
        write_pixel(to, x + 2, y, pixels.z), write_pixel(to, x + 3, y, pixels.w);
    }
}

/// The same for a column, from an `at` within the picture.
template <int count>
__device__ void write_column(const ImageView& to, IVec2 at, const Uint32 (&pixels)[count]) {
    if (to.data && at.y + count <= to.size.y) {
        Uint32* address = advance(clamped_row(to, at.y), at.x);
#pragma unroll
        for (int i = 0; i < count; ++i) *advance(address, 4 * i, Uint32(to.pitch)) = pixels[i];
    } else {
#pragma unroll
        for (int i = 0; i < count; ++i) write_pixel(to, at.x, at.y + i, pixels[i]);
    }
}

/// 1.5 * 2^23. Adding it to a level leaves the rounded level in the float's low byte, which is
/// faster than a conversion to an integer.
inline constexpr float low_byte_rounder = 12582912;

/// Packs the low byte of each argument into one pixel.
__device__ inline Uint32 join_low_bytes(float red, float green, float blue, Uint32 alpha) {
    return __byte_perm(__byte_perm(__float_as_uint(red), __float_as_uint(green), 0x40),
                       __byte_perm(__float_as_uint(blue), alpha, 0x40), 0x5410);
}

// Pairs of 16-bit floats, packed in 32 bits. These replace the toolkit's header for them, which
// takes seconds to compile.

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
