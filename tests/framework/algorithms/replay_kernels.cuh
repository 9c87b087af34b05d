#pragma once

#include <baton/kernel.hpp>

namespace baton::test {

BATON_KERNEL(add_amount, Index i, Span<Uint32> values, Uint32 amount) {
    values[i] += amount;
}

BATON_KERNEL(brighten, Index2 at, Surface<float> image) {
    image.write(at, image.read(at) + 1);
}

BATON_KERNEL(read_past_the_edge, Index i, Texture<float> image, Span<float> seen) {
    seen[i] = image.sample({2, 0.5f});
}

} // namespace baton::test
