// Rotation and scaling about the centre, with bilinear filtering.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

/// Where a pixel of the result lies in the source, with pixel centres at integers. `rotation` is
/// the cosine and sine, divided by the scale. Floats would be too coarse far from the centre.
BATON_FN DVec2 source_position(Index2 at, DVec2 rotation) {
    const DVec2 last = DVec2(at.size()) - 1.0, offset = DVec2(IVec2{at.x, at.y}) - last / 2.0;
    const DVec2 rotated{rotation.x * offset.x - rotation.y * offset.y,
                        rotation.y * offset.x + rotation.x * offset.y};
    return min(max(last / 2.0 + rotated, DVec2(0)), last);
}

/// Bilinear filtering that weights colour by alpha, which a texture unit cannot do.
BATON_FN Float4 bilinear_premultiplied(const ImageView& from, DVec2 position) {
    const IVec2 corner(position);
    const Vec2 fraction(position - DVec2(corner));
    Float4 sum{};
    with_sampler(from, [&](auto source) {
        for (int j = 0; j < 2; ++j)
            for (int i = 0; i < 2; ++i)
                sum += premultiplied(source(corner.x + i, corner.y + j)) *
                       ((i == 1 ? fraction.x : 1 - fraction.x) *
                        (j == 1 ? fraction.y : 1 - fraction.y));
    });
    return unpremultiplied(sum);
}

BATON_KERNEL(transform_by_hand, Index2 at, ImageView from, ImageView to, DVec2 rotation) {
    store(to, at, bilinear_premultiplied(from, source_position(at, rotation)));
}

/// Bilinear filtering by the texture unit, where the result is opaque. `texture` has the pixels of
/// `from` in its top left corner.
template <class Pixel>
BATON_FN Float4 bilinear_from_texture(Texture<Pixel> texture, const ImageView& from,
                                      DVec2 position) {
    // Texture units interpolate in steps of 1/256. Doing so along both axes would lose too much
    // accuracy, so the two rows are mixed here.
    const float x = rintf(float(position.x) * 256) / 256 + 0.5f, row = float(int(position.y));
    const auto along = [&](float y) { return texture.sample_pixels({x, y}); };
    const Vec4 blend = mix(along(row + 0.5f), along(row + 1.5f), float(position.y - row));
    return blend.w >= 1 ? bits_as<Float4>(blend) : bilinear_premultiplied(from, position);
}

BATON_KERNEL(transform, Index2 at, Texture<Rgba8> texture, ImageView from, ImageView to,
             DVec2 rotation) {
    store(to, at, bilinear_from_texture<Rgba8>(texture, from, source_position(at, rotation)));
}

BATON_KERNEL(transform_deep, Index2 at, Texture<Rgba16> texture, ImageView from, ImageView to,
             DVec2 rotation) {
    store(to, at, bilinear_from_texture<Rgba16>(texture, from, source_position(at, rotation)));
}

} // namespace baton::filtering
