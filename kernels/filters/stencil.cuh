// Filters of one pass over a fixed neighbourhood: a copy, Sobel, and convolution with a matrix.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

BATON_KERNEL(copy_pixels, Index2 at, ImageView from, ImageView to) {
    store(to, at, load(from, at));
}

BATON_KERNEL(sobel, Index2 at, ImageView from, ImageView to) {
    with_sampler(from, [&](auto source) {
        const int first = at.y * run_length;
        Float4 slope[3]{}, sum[3]{}; // Along the last three rows.
        for (int y = first - 1; y <= min(first + run_length, from.size.y); ++y) {
            const Float4 left = source(at.x - 1, y), right = source(at.x + 1, y);
            slope[0] = slope[1], slope[1] = slope[2], slope[2] = right - left;
            sum[0] = sum[1], sum[1] = sum[2], sum[2] = left + 2 * source(at.x, y) + right;
            if (y <= first) continue;
            const Float4 across = slope[0] + 2 * slope[1] + slope[2], down = sum[2] - sum[0];
            const Float4 squares = across * across + down * down;
            store(to, {at.x, y - 1},
                  Float4{sqrtf(squares[0]), sqrtf(squares[1]), sqrtf(squares[2]),
                         source(at.x, y - 1)[3]});
        }
    });
}

/// A thread makes four results across and `sobel_rows` down.
inline constexpr int sobel_threads = 64, sobel_rows = 4;
BATON_CUDA_KERNEL(sobel_quads, ImageView from, ImageView to);

/// `weights` holds the matrix by columns, with `run_length` zeros before, between and after them.
BATON_KERNEL(convolve, Index2 at, int top, ImageView from, ImageView to, const float* weights,
             IVec2 size, float offset) {
    with_sampler(from, [&](auto source) {
        const int first = (top + at.y) * run_length;
        Float4 sums[run_length]{};
        for (int column = 0; column < size.x; ++column)
            convolve_run(sums, weights + column * (size.y + run_length), size.y, [&](int i) {
                return source(at.x + column - size.x / 2, first + i - size.y / 2);
            });
        for (int k = 0; k < run_length; ++k)
            if (first + k < from.size.y)
                store(to, {at.x, first + k},
                      with_alpha(sums[k] + offset, source(at.x, first + k)[3]));
    });
}

} // namespace baton::filtering
