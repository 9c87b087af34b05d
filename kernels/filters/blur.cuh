// Box, Gaussian and unsharp mask, in two passes over a band of rows. The first goes down the
// picture and the second across. `columns` lies between them, transposed, so that in both passes
// neighbouring elements read neighbouring memory.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

BATON_KERNEL(gaussian_down, Index2 at, Raster from, int top, Span2<Float4> columns,
             const float* weights, int radius) {
    const int first = at.y * run;
    Float4 sums[run]{};
    at_depth(from, [&](auto source) {
        weigh_run(sums, weights, 2 * radius + 1,
                  [&](int i) { return premultiplied(source(at.x, top + first - radius + i)); });
    });
    for (int k = 0; k < run; ++k)
        if (first + k < columns.size().x) columns[{first + k, at.x}] = sums[k];
}

/// Calls `finish` with the place and the blurred value of each pixel in a run.
template <class Finish>
BATON_FN void weigh_across(Index2 at, Span2<const Float4> columns, int top, const float* weights,
                           int radius, Finish finish) {
    const int first = at.y * run, last = columns.size().y - 1;
    Float4 sums[run]{};
    weigh_run(sums, weights, 2 * radius + 1,
              [&](int i) { return columns[{at.x, clamp(first - radius + i, 0, last)}]; });
    for (int k = 0; k < run; ++k)
        if (first + k <= last) finish(IVec2{first + k, top + at.x}, straight(sums[k]));
}

BATON_KERNEL(gaussian_across, Index2 at, Span2<const Float4> columns, int top, Raster to,
             const float* weights, int radius) {
    weigh_across(at, columns, top, weights, radius,
                 [&](IVec2 place, Float4 blurred) { store(to, place, blurred); });
}

BATON_KERNEL(sharpen_across, Index2 at, Span2<const Float4> columns, int top, Raster from,
             Raster to, const float* weights, int radius, float amount) {
    weigh_across(at, columns, top, weights, radius, [&](IVec2 place, Float4 blurred) {
        const Float4 own = load(from, place);
        const Float4 detail = blurred[3] > 0 ? own - blurred : Float4{};
        store(to, place, with_alpha(own + detail * amount, own[3]));
    });
}

using Whole4 = Vec<long long, 4>;

/// Calls `write(i, sum)` with the sum of `read` over the window around each i. The terms are whole
/// numbers, so taking one out again leaves no error behind.
template <class Read, class Write>
BATON_FN void slide_sum(int first, int end, int radius, Read read, Write write) {
    Whole4 sum{};
    for (int i = first - radius; i < first + radius; ++i) sum += read(i);
    for (int i = first; i < end; ++i) {
        sum += read(i + radius);
        write(i, sum);
        sum -= read(i - radius);
    }
}

/// An element makes `length` results.
BATON_KERNEL(box_down, Index2 at, Raster from, int top, Span2<Whole4> columns, int radius,
             int length) {
    const int first = at.y * length, end = min(first + length, columns.size().x);
    at_depth(from, [&](auto source) {
        slide_sum(
            first, end, radius,
            [&](int y) {
                const Int4 pixel = source.levels(at.x, top + y);
                const long long alpha = pixel[3];
                return Whole4{pixel[0] * alpha, pixel[1] * alpha, pixel[2] * alpha, alpha};
            },
            [&](int y, Whole4 sum) { columns[{y, at.x}] = sum; });
    });
}

/// `step` is the value of one level of the source.
BATON_KERNEL(box_across, Index2 at, Span2<const Whole4> columns, int top, Raster to, int radius,
             int length, float step) {
    const int first = at.y * length, width = columns.size().y;
    const float share = step / float((2 * radius + 1) * (2 * radius + 1));
    slide_sum(
        first, min(first + length, width), radius,
        [&](int x) { return columns[{at.x, clamp(x, 0, width - 1)}]; },
        [&](int x, Whole4 sum) {
            const Float4 total{float(sum.x), float(sum.y), float(sum.z), float(sum.w)};
            store(to, {x, top + at.x}, straight(total) * Float4{step, step, step, share});
        });
}

} // namespace baton::filtering
