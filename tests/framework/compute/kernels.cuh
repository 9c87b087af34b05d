#pragma once

#include <baton/kernel.hpp>

namespace baton::test {

BATON_KERNEL(count_visits, Index i, Span<int> visits) {
    atomic_add(visits[i], 1);
}

BATON_KERNEL(label_2d, Index2 at, Span2<IVec2> places) {
    places[at] = at;
}

BATON_KERNEL(label_3d, Index3 at, Span3<IVec3> places) {
    places[at] = at;
}

BATON_KERNEL(scale, Index i, Span<const float> from, Span<float> to, float factor, int offset) {
    to[i] = from[i] * factor + float(offset);
}

BATON_KERNEL(mark_below, Index i, Span<int> marks, Index limit) {
    assert(i < limit);
    marks[i] = int(limit);
}

struct Totals {
    double sum;
    float least;
    int most;
};

BATON_KERNEL(gather, Index i, Totals* totals) {
    atomic_add(totals->sum, double(i));
    atomic_min(totals->least, 5 - float(i));
    atomic_max(totals->most, int(i));
}

BATON_KERNEL(roll_dice, Index i, Span<Vec2> rolls, Uint64 seed) {
    Random random{seed, i};
    rolls[i] = {random.uniform(), random.normal()};
}

BATON_KERNEL(paint_ramp, Index2 at, Surface<Rgba8> image, float blue) {
    image.write(at, {float(at.x) / 255, float(at.y) / 255, blue, 2});
}

BATON_KERNEL(invert, Index2 at, Surface<const Rgba8> from, Surface<Rgba16f> to) {
    to.write(at, 1 - from.read(at));
}

BATON_REAL_KERNEL(divide, Index i, Span<Real> values, Real divisor) {
    values[i] /= divisor;
}

BATON_REAL_CUDA_KERNEL(divide_by_thread, Span<Real> values, Real divisor);

/// Reverses each block's elements through dynamic shared memory.
BATON_CUDA_KERNEL(reverse_blocks, Span<int> values);

BATON_KERNEL(step_pair, Index /*any*/, Vec2* pair) {
    atomic_update(*pair, [](Vec2 old) { return old + Vec2{1, 2}; });
}

} // namespace baton::test
