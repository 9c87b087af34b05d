// Kernels that show what the driver layer's objects hold.
#pragma once

#include <baton/kernel.hpp>

namespace baton::test {

BATON_KERNEL(add_to_each, Index i, Span<int> values, int amount) {
    values[i] += amount;
}

BATON_KERNEL(number_rows, Index2 at, Span2<IVec3> places) {
    places[at] = {at.x, at.y, 0};
}

BATON_KERNEL(number_slices, Index3 at, Span3<IVec3> places) {
    places[at] = at;
}

BATON_KERNEL(paint_numbers, Index3 at, Surface3<float> volume) {
    volume.write(at, float(at.linear()));
}

enum class Lookup {
    fetch,
    line,
    plane,
    integers,
    volume,
    layered_line,
    layered_plane,
    cube,
    layered_cube,
    level
};

/// Samples one channel. A layer or level is in `at.w`.
BATON_CUDA_KERNEL(look_up, Uint64 texture, Lookup how, Vec4 at, float* value);

} // namespace baton::test
