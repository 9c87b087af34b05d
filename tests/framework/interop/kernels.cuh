#pragma once

#include <baton/kernel.hpp>

#include <type_traits>

namespace baton::test {

/// Element `i` is written only after `i * dawdle` steps, so a reader that is early sees a tear.
BATON_KERNEL(stamp, Index i, Span<Uint32> words, Uint32 frame, int dawdle) {
    for (volatile int steps = int(i) * dawdle; steps > 0;) steps = steps - 1;
    words[i] = frame;
}

BATON_KERNEL(stamp_image, Index2 at, Surface<Uint32> image, Uint32 frame) {
    image.write(at, frame);
}

BATON_KERNEL(count_strays, Index i, Span<const Uint32> words, Uint32 frame, int* strays) {
    if (words[i] != frame) atomic_add(*strays, 1);
}

// Kernels cannot be templates, so each format gets a pair of its own.
#define BATON_TEST_COPIES(name, Channel, count)                                                    \
    using name =                                                                                   \
        std::conditional_t<(count) == 1, Channel, Vec<Channel, (count) == 1 ? 2 : (count)>>;       \
    BATON_KERNEL(copy_2d_##name, Index2 at, Surface<const name> from, Surface<name> to) {          \
        to.write(at, from.read(at));                                                               \
    }                                                                                              \
    BATON_KERNEL(copy_3d_##name, Index3 at, Surface3<const name> from, Surface3<name> to) {        \
        to.write(at, from.read(at));                                                               \
    }
#define BATON_TEST_WIDTHS(EACH, Channel)                                                           \
    EACH(Channel##x1, Channel, 1) EACH(Channel##x2, Channel, 2) EACH(Channel##x4, Channel, 4)
#define BATON_TEST_SIZES(EACH, Small, Middle, Large)                                               \
    BATON_TEST_WIDTHS(EACH, Small) BATON_TEST_WIDTHS(EACH, Middle) BATON_TEST_WIDTHS(EACH, Large)
#define BATON_TEST_FORMATS(EACH)                                                                   \
    BATON_TEST_SIZES(EACH, Unorm8, Unorm16, Half)                                                  \
    BATON_TEST_SIZES(EACH, Uint8, Uint16, Uint32)                                                  \
    BATON_TEST_SIZES(EACH, Int8, Int16, Int32) BATON_TEST_WIDTHS(EACH, Float)

using Float = float;
BATON_TEST_FORMATS(BATON_TEST_COPIES)

} // namespace baton::test
