// The viewer's last kernel. It writes what the window shows into a GL texture of the window's size,
// so the photo itself may be larger than any texture.
#pragma once

#include <baton/kernel.hpp>

namespace filters {

using namespace baton;

/// How the window looks at the photo. Both count pixels from their top left corners.
struct Lens {
    Vec2 corner; ///< Where the photo's corner is in the window.
    float zoom;  ///< Window pixels for each of the photo's.
    int split;   ///< Columns left of this show the original; negative for none.

    bool operator==(const Lens&) const = default;
};

template <class Pixel>
BATON_FN Vec3 seen_at(Index2 at, Span2<const Pixel> before, Span2<const Pixel> after, Lens lens) {
    const Vec2 corner = Vec2(IVec2{at.x, at.height - 1 - at.y}) - lens.corner;
    const float reach = 1 / lens.zoom;
    const Vec2 middle = (corner + 0.5f) * reach, size(after.size());
    if (min(middle.x, middle.y) < 0 || middle.x >= size.x || middle.y >= size.y)
        return {0.035f, 0.04f, 0.058f};
    if (at.x == lens.split) return Vec3(1);

    // The mean of what this pixel covers, so that fine detail does not shimmer when zoomed out.
    const Span2<const Pixel> photo = at.x < lens.split ? before : after;
    const int taps = lens.zoom >= 4 || lens.zoom == 1 ? 1 : clamp(int(1 + reach), 2, 6);
    const float stride = reach / float(taps);
    Vec4 sum{};
    for (int y = 0; y < taps; ++y)
        for (int x = 0; x < taps; ++x) {
            const Vec2 place = corner * reach + (Vec2(IVec2{x, y}) + 0.5f) * stride;
            const Vec4 value(photo[max(min(IVec2(place), photo.size() - 1), IVec2{0, 0})]);
            sum += Vec4{value.xyz() * value.w, value.w};
        }
    sum /= float(taps * taps);

    const bool light_square = (int(corner.x) / 8 + int(corner.y) / 8) % 2 == 0;
    const Vec3 colour = sum.xyz() + (1 - sum.w) * (light_square ? 0.42f : 0.3f);
    const bool on_grid = lens.zoom >= 16 && min(fract(middle.x), fract(middle.y)) * lens.zoom < 1;
    return on_grid ? mix(colour, Vec3(0.4f), 0.25f) : colour;
}

BATON_KERNEL(compose, Index2 at, Span2<const Rgba8> before, Span2<const Rgba8> after, Lens lens,
             Surface<Rgba8> window) {
    window.write(at, {seen_at(at, before, after, lens), 1});
}

BATON_KERNEL(compose_deep, Index2 at, Span2<const Rgba16> before, Span2<const Rgba16> after,
             Lens lens, Surface<Rgba8> window) {
    window.write(at, {seen_at(at, before, after, lens), 1});
}

} // namespace filters
