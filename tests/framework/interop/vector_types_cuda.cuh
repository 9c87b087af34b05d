#pragma once

#include <baton/kernel.hpp>

#include <vector_types.h>

namespace baton::test {

BATON_KERNEL(swap_red_and_blue, Index2 at, Surface<const uchar4> from, Surface<uchar4> to) {
    const uchar4 pixel = from.read(at);
    to.write(at, {pixel.z, pixel.y, pixel.x, pixel.w});
}

BATON_KERNEL(blend_pixels, Index2 at, Texture<uchar4> colors, Texture<float2> pairs,
             Surface<uchar4> color, Surface<float2> pair) {
    color.write(at, colors.sample(at.uv()));
    const float2 blended = pairs.sample_pixels({1, 0.5f});
    pair.write(at, blended);
}

BATON_KERNEL(sum_components, Index i, const float4* foreign, Span<const Vec4> native,
             Span<float> sums) {
    sums[i] = foreign[i].x + foreign[i].y + native[i].z + native[i].w;
}

} // namespace baton::test
