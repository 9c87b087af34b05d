// Rotation and scaling about the centre, with bilinear filtering.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

/// Where a pixel of the result lies in the source, in which pixel centres are whole numbers.
/// `turn` is the cosine and sine over the scale. Floats are too coarse far from the centre.
BATON_FN DVec2 source_of(Index2 at, DVec2 turn) {
    const DVec2 last = DVec2(at.size()) - 1.0, offset = DVec2(IVec2{at.x, at.y}) - last / 2.0;
    const DVec2 turned{turn.x * offset.x - turn.y * offset.y,
                       turn.y * offset.x + turn.x * offset.y};
    return min(max(last / 2.0 + turned, DVec2(0)), last);
}

/// Weights colour by alpha, which a texture unit cannot.
BATON_FN Float4 blend_four(const Raster& from, DVec2 place) {
    const IVec2 corner(place);
    const Vec2 part(place - DVec2(corner));
    Float4 sum{};
    at_depth(from, [&](auto source) {
        for (int j = 0; j < 2; ++j)
            for (int i = 0; i < 2; ++i)
                sum += premultiplied(source(corner.x + i, corner.y + j)) *
                       ((i == 1 ? part.x : 1 - part.x) * (j == 1 ? part.y : 1 - part.y));
    });
    return straight(sum);
}

BATON_KERNEL(transform_by_hand, Index2 at, Raster from, Raster to, DVec2 turn) {
    store(to, at, blend_four(from, source_of(at, turn)));
}

/// `texture` has the pixels of `from` in its top left corner.
template <class Pixel>
BATON_FN Float4 blend_filtered(Texture<Pixel> texture, const Raster& from, DVec2 place) {
    // A GPU blends in steps of 1/256. Along both axes at once that would cost too much accuracy.
    const float x = rintf(float(place.x) * 256) / 256 + 0.5f, row = float(int(place.y));
    const auto along = [&](float y) { return texture.sample_pixels({x, y}); };
    const Vec4 blend = mix(along(row + 0.5f), along(row + 1.5f), float(place.y - row));
    return blend.w >= 1 ? bits_as<Float4>(blend) : blend_four(from, place);
}

BATON_KERNEL(transform, Index2 at, Texture<Rgba8> texture, Raster from, Raster to, DVec2 turn) {
    store(to, at, blend_filtered<Rgba8>(texture, from, source_of(at, turn)));
}

BATON_KERNEL(transform_deep, Index2 at, Texture<Rgba16> texture, Raster from, Raster to,
             DVec2 turn) {
    store(to, at, blend_filtered<Rgba16>(texture, from, source_of(at, turn)));
}

} // namespace baton::filtering
