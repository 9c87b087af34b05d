#include "stencil.cuh"

#include "packed_pixels.hpp"

namespace baton::filtering {
namespace {

/// A channel's level plus 32768, as a float made with no conversion instruction. The bias cancels
/// in Sobel's differences.
__device__ float biased_level(Uint32 pixel, int channel) {
    return __uint_as_float(__byte_perm(pixel, 0x47000000, 0x7404 | channel << 4));
}

} // namespace

BATON_CUDA_KERNEL(sobel_quads, ImageView from, ImageView to) {
    // Find the thread's results: four across and `sobel_rows` down.
    const IVec2 corner = tile_corner(from.size, {4 * sobel_threads, sobel_rows});
    const int x = corner.x + 4 * int(threadIdx.x), width = from.size.x;
    if (x >= width) return;

    // Load them with a border of one pixel, as aligned quads where possible.
    Uint32 pixels[sobel_rows + 2][6];
    const auto read_all = [&](auto read_middle) {
#pragma unroll
        for (int j = 0; j < sobel_rows + 2; ++j) {
            const Uint32* row = clamped_row(from, corner.y + j - 1);
            const uint4 quad = read_middle(row);
            pixels[j][1] = quad.x, pixels[j][2] = quad.y, pixels[j][3] = quad.z,
            pixels[j][4] = quad.w;
            pixels[j][0] = read_pixel(row, ::max(x - 1, 0));
            pixels[j][5] = read_pixel(row, ::min(x + 4, width - 1));
        }
    };
    if (is_quad_aligned(from) && x + 4 <= width)
        read_all([&](const Uint32* row) { return read_quad(advance(row, x)); });
    else
        read_all([&](const Uint32* row) { return gather_quad(row, x, width); });

    // Store the length of each gradient. The compiler computes sums that neighbours share once.
#pragma unroll
    for (int j = 0; j < sobel_rows; ++j) {
        const auto edge = [&](int i, int c) {
            const auto at = [&](int across, int down) {
                return biased_level(pixels[j + down][i + across], c);
            };
            const auto sum = [&](int across) {
                return at(across, 0) + 2 * at(across, 1) + at(across, 2);
            };
            const auto slope = [&](int across) { return at(across, 2) - at(across, 0); };
            const float gx = sum(2) - sum(0), gy = slope(0) + 2 * slope(1) + slope(2);
            float length;
            asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(length) : "f"(gx * gx + gy * gy));
            return fminf(length, 255) + low_byte_rounder;
        };
        const auto pixel = [&](int i) {
            return join_low_bytes(edge(i, 0), edge(i, 1), edge(i, 2), pixels[j + 1][i + 1] >> 24);
        };
        write_quad(to, x, corner.y + j, {pixel(0), pixel(1), pixel(2), pixel(3)});
    }
}

} // namespace baton::filtering
