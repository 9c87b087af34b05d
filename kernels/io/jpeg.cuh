// Between RGBA pictures and what nvJPEG takes and gives.
#pragma once

#include <baton/kernel.hpp>
#include <kernels/io/orientation.hpp>

namespace baton::detail {

BATON_KERNEL(drop_alpha, Index i, Span<const Rgba8> pixels, Span<Vec<Uint8, 3>> rgb,
             int* had_alpha) {
    const Rgba8 pixel = pixels[i];
    rgb[i] = {pixel.x.bits, pixel.y.bits, pixel.z.bits};
    if (pixel.w.bits != 255 && *had_alpha == 0) atomic_max(*had_alpha, 1);
}

/// Interpolates colour as libjpeg does, with its samples centred among the pixels that share them.
BATON_FN float chroma_at(Span2<const Uint8> plane, IVec2 pixel, IVec2 step) {
    const IVec2 near = pixel / step, toward = (2 * (pixel - near * step) - 1) * (step - 1);
    const IVec2 far = min(max(near + toward, IVec2(0)), plane.size() - 1);
    const auto row = [&](int y) { return 3 * plane[{near.x, y}] + plane[{far.x, y}]; };
    return float(3 * row(near.y) + row(far.y)) / 16 - 128;
}

/// `step` is the number of pixels, 1 or 2, that share a sample of colour along each axis.
BATON_KERNEL(join_planes, Index2 at, Span2<const Uint8> luma, Span2<const Uint8> blue,
             Span2<const Uint8> red, IVec2 step, Orientation orientation, Span2<Rgba8> pixels) {
    const float cb = chroma_at(blue, at, step), cr = chroma_at(red, at, step);
    const Vec3 colour{1.402f * cr, -0.344136f * cb - 0.714136f * cr, 1.772f * cb};
    pixels[orientation.upright(at, at.size())] = Rgba8(Vec4{(colour + luma[at]) / 255, 1});
}

} // namespace baton::detail
