// The scalar product of each row of `a` with the same row of `b`.
#pragma once

#include <baton/kernel.hpp>

namespace products {

using namespace baton;
using Rows = Span2<const float>;

/// A thread for each row. It runs on any back end.
BATON_KERNEL(by_thread, Index row, Rows a, Rows b, Span<float> results) {
    float sum = 0;
    for (IVec2 at{0, int(row)}; at.x < a.size().x; ++at.x) sum += a[at] * b[at];
    results[row] = sum;
}

/// A block of one warp for each row, so that neighbouring threads read neighbouring numbers.
BATON_CUDA_KERNEL(by_warp, Rows a, Rows b, Span<float> results);

} // namespace products
