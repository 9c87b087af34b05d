// The viewer's last kernel. It writes what the window shows into a GL texture of the window's size,
// so the photo itself may be larger than any texture.
#pragma once

#include <baton/kernel.hpp>

namespace filters {

using namespace baton;

/// Maps the photo into the window. Both count pixels from their top left corners.
struct ViewTransform {
    Vec2 corner; ///< Where the photo's corner is in the window.
    float zoom;  ///< Window pixels per photo pixel.
    int split;   ///< Columns left of this show the original; negative for none.

    bool operator==(const ViewTransform&) const = default;
};

template <class Pixel>
BATON_FN Vec3 window_colour(Index2 at, Span2<const Pixel> before, Span2<const Pixel> after,
                            ViewTransform transform) {
    // Find this pixel in the photo, unless it shows the background or the split line.
    const Vec2 corner = Vec2(IVec2{at.x, at.height - 1 - at.y}) - transform.corner;
    const float footprint = 1 / transform.zoom;
    const Vec2 centre = (corner + 0.5f) * footprint, size(after.size());
    if (min(centre.x, centre.y) < 0 || centre.x >= size.x || centre.y >= size.y)
        return {0.035f, 0.04f, 0.058f};
    if (at.x == transform.split) return Vec3(1);

    // Average the photo over the pixel, so that fine detail does not shimmer when zoomed out.
    const Span2<const Pixel> photo = at.x < transform.split ? before : after;
    const int taps =
        transform.zoom >= 4 || transform.zoom == 1 ? 1 : clamp(int(1 + footprint), 2, 6);
    const float stride = footprint / float(taps);
    Vec4 sum{};
    for (int y = 0; y < taps; ++y)
        for (int x = 0; x < taps; ++x) {
            const Vec2 tap = corner * footprint + (Vec2(IVec2{x, y}) + 0.5f) * stride;
            const Vec4 value(photo[max(min(IVec2(tap), photo.size() - 1), IVec2{0, 0})]);
            sum += Vec4{value.xyz() * value.w, value.w};
        }
    sum /= float(taps * taps);

    // Blend over a checkerboard, and add the pixel grid at high zoom.
    const bool light_square = (int(corner.x) / 8 + int(corner.y) / 8) % 2 == 0;
    const Vec3 colour = sum.xyz() + (1 - sum.w) * (light_square ? 0.42f : 0.3f);
    const bool on_grid =
        transform.zoom >= 16 && min(fract(centre.x), fract(centre.y)) * transform.zoom < 1;
    return on_grid ? mix(colour, Vec3(0.4f), 0.25f) : colour;
}

BATON_KERNEL(compose, Index2 at, Span2<const Rgba8> before, Span2<const Rgba8> after,
             ViewTransform transform, Surface<Rgba8> window) {
    window.write(at, {window_colour(at, before, after, transform), 1});
}

BATON_KERNEL(compose_deep, Index2 at, Span2<const Rgba16> before, Span2<const Rgba16> after,
             ViewTransform transform, Surface<Rgba8> window) {
    window.write(at, {window_colour(at, before, after, transform), 1});
}

} // namespace filters
