// The compute rasteriser for points, and the vertices of the GL path.
#pragma once

#include <kernels/draw/arrays/colours.hpp>
#include <kernels/draw/particles/tiles.hpp>

namespace baton::detail {

struct PointSet {
    StridedElements positions;
    ElementColours colours;

    BATON_FN Uint32 colour(Index i, Vec3 position) const {
        return colours.code == ColourCode::height ? bits_as<Uint32>(position.y) : colours[i];
    }
};

/// As points.vert reads it.
struct PointVertex {
    Vec3 position;
    Uint32 colour;
};

BATON_KERNEL(gather_points, Index i, PointSet points, Span<PointVertex> vertices) {
    const Vec3 position = points.positions.element<float, 3>(i);
    vertices[i] = {position, points.colour(i, position)};
}

BATON_KERNEL(find_point_bounds, Index i, StridedElements positions, StridedElements vectors,
             float scale, Span<Extremes> axes) {
    const Vec3 from = positions.element<float, 3>(i),
               to = from + scale * vectors.element<float, 3>(i);
    if (!is_finite(to)) return;
    for (int axis = 0; axis < 3; ++axis)
        axes[Index(axis)].include(i, min(from[axis], to[axis]), max(from[axis], to[axis]));
}

struct PointCamera {
    Mat4 to_clip;
    IVec2 size;
    float diameter; ///< In pixels, where the clip coordinate w is 1.
    bool shrinks;   ///< With distance.
};

/// A point as points.vert and points.frag would draw it.
struct PointShape {
    Vec2 centre{};
    float radius = 0;
    /// The greatest key is the nearest point, and among equals the last. 0 means no point.
    Uint64 key = 0;
    PixelBox box{};

    BATON_FN PointShape(const StridedElements& positions, const PointCamera& camera, Index i) {
        const Vec4 clip = camera.to_clip * Vec4{positions.element<float, 3>(i), 1};
        if (!(fabsf(clip.z) < clip.w) || !is_finite(clip)) return;
        const float inverse = 1 / clip.w;
        const Vec3 window = clip.xyz() * (0.5f * inverse) + 0.5f;
        centre = window.xy() * Vec2(camera.size);
        radius = 0.5f * max(camera.diameter * (camera.shrinks ? inverse : 1), 1.0f);
        key = Uint64(~bits_as<Uint32>(window.z)) << 32 | i;
        box = PixelBox::around(centre, Vec2(radius), camera.size);
    }

    /// A plain read first avoids most of the atomics; a stale value only costs an extra one.
    BATON_FN void draw(IVec2 pixel, Span2<Uint64> keys) const {
        const Vec2 offset = Vec2(pixel) + 0.5f - centre;
        if (radius > 1.5f && dot(offset, offset) > radius * radius) return;
        if (keys[pixel] < key) atomic_max(keys[pixel], key);
    }
};

BATON_KERNEL(rasterise_points, Index i, StridedElements positions, PointCamera camera,
             Span2<Uint64> keys, TileList tiles) {
    const PointShape shape{positions, camera, i};
    if (shape.box.empty()) return;
    tiles.draw_or_defer(i, shape.box, [&](IVec2 pixel) { shape.draw(pixel, keys); });
}

/// Draws the tiles that `rasterise_points` deferred.
BATON_KERNEL(large_points, Index i, StridedElements positions, PointCamera camera,
             Span2<Uint64> keys, TileList tiles) {
    tiles.draw_deferred(
        i, [&](Index point) { return PointShape{positions, camera, point}; },
        [&](const PointShape& shape, IVec2 pixel) { shape.draw(pixel, keys); });
}

/// Writes the colour and depth of each pixel's point, and leaves the keys at zero for the next
/// draw.
BATON_KERNEL(shade_points, Index2 at, PointSet points, Span2<Uint64> keys,
             Surface<Vec<Uint32, 2>> image, Span2<Uint32> used) {
    const Uint64 key = keys[at];
    if (key == 0) return image.write(at, {0, 0});
    keys[at] = 0;
    used[IVec2(at) / patch_side] = 1;
    const auto i = Uint32(key);
    image.write(at, {points.colour(i, points.positions.element<float, 3>(i)), Uint32(~key >> 32)});
}

} // namespace baton::detail
