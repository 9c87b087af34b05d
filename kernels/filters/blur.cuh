// Box, Gaussian and unsharp mask, in two passes over a band of rows: vertical, then horizontal.
// `columns` holds the result of the first pass, transposed, so that in both passes neighbouring
// elements read neighbouring memory.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

BATON_KERNEL(gaussian_down, Index2 at, ImageView from, int top, Span2<Float4> columns,
             const float* weights, int radius) {
    const int first = at.y * run_length;
    Float4 sums[run_length]{};
    with_sampler(from, [&](auto source) {
        convolve_run(sums, weights, 2 * radius + 1,
                     [&](int i) { return premultiplied(source(at.x, top + first - radius + i)); });
    });
    for (int k = 0; k < run_length; ++k)
        if (first + k < columns.size().x) columns[{first + k, at.x}] = sums[k];
}

/// The horizontal pass. Calls `finish` with the position and blurred value of each pixel in a run.
template <class Finish>
BATON_FN void convolve_across(Index2 at, Span2<const Float4> columns, int top, const float* weights,
                              int radius, Finish finish) {
    const int first = at.y * run_length, last = columns.size().y - 1;
    Float4 sums[run_length]{};
    convolve_run(sums, weights, 2 * radius + 1,
                 [&](int i) { return columns[{at.x, clamp(first - radius + i, 0, last)}]; });
    for (int k = 0; k < run_length; ++k)
        if (first + k <= last) finish(IVec2{first + k, top + at.x}, unpremultiplied(sums[k]));
}

BATON_KERNEL(gaussian_across, Index2 at, Span2<const Float4> columns, int top, ImageView to,
             const float* weights, int radius) {
    convolve_across(at, columns, top, weights, radius,
                    [&](IVec2 position, Float4 blurred) { store(to, position, blurred); });
}

BATON_KERNEL(sharpen_across, Index2 at, Span2<const Float4> columns, int top, ImageView from,
             ImageView to, const float* weights, int radius, float amount) {
    convolve_across(at, columns, top, weights, radius, [&](IVec2 position, Float4 blurred) {
        const Float4 original = load(from, position);
        const Float4 detail = blurred[3] > 0 ? original - blurred : Float4{};
        store(to, position, with_alpha(original + detail * amount, original[3]));
    });
}

using Int64x4 = Vec<Int64, 4>;

/// Calls `write(i, sum)` with the sum of `read` over the window around each i. The terms are
/// integers, so the running sum gathers no rounding error as they leave the window.
template <class Read, class Write>
BATON_FN void slide_sum(int first, int end, int radius, Read read, Write write) {
    Int64x4 sum{};
    for (int i = first - radius; i < first + radius; ++i) sum += read(i);
    for (int i = first; i < end; ++i) {
        sum += read(i + radius);
        write(i, sum);
        sum -= read(i - radius);
    }
}

/// Each element computes `length` results.
BATON_KERNEL(box_down, Index2 at, ImageView from, int top, Span2<Int64x4> columns, int radius,
             int length) {
    const int first = at.y * length, end = min(first + length, columns.size().x);
    with_sampler(from, [&](auto source) {
        slide_sum(
            first, end, radius,
            [&](int y) {
                const Int4 pixel = source.levels(at.x, top + y);
                const Int64 alpha = pixel[3];
                return Int64x4{pixel[0] * alpha, pixel[1] * alpha, pixel[2] * alpha, alpha};
            },
            [&](int y, Int64x4 sum) { columns[{y, at.x}] = sum; });
    });
}

/// `unorm_scale` converts the source's levels to values from 0 to 1.
BATON_KERNEL(box_across, Index2 at, Span2<const Int64x4> columns, int top, ImageView to, int radius,
             int length, float unorm_scale) {
    const int first = at.y * length, width = columns.size().y;
    const float alpha_scale = unorm_scale / float((2 * radius + 1) * (2 * radius + 1));
    slide_sum(
        first, min(first + length, width), radius,
        [&](int x) { return columns[{at.x, clamp(x, 0, width - 1)}]; },
        [&](int x, Int64x4 sum) {
            const Float4 total{float(sum.x), float(sum.y), float(sum.z), float(sum.w)};
            store(to, {x, top + at.x},
                  unpremultiplied(total) *
                      Float4{unorm_scale, unorm_scale, unorm_scale, alpha_scale});
        });
}

} // namespace baton::filtering
