// Private to draw/: from the scene to pixels, for kernels.
#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// The pixels from `low` up to, but not including, `high`.
struct PixelBox {
    IVec2 low, high;

    BATON_FN bool empty() const { return low.x >= high.x || low.y >= high.y; }
};

/// A perspective or orthographic view of a viewport. In its space x is right, y is up and z is the
/// distance ahead.
struct Lens {
    Mat4 view;
    IVec2 size;
    Vec2 scale, shift, offset; ///< pixel = (scale xy + shift z + offset) / w + size / 2
    Vec2 w_of_z, depth_of_z;   ///< Each is a slope and a constant; depth is then divided by w.
    Vec2 slope_step, slope_origin;

    Lens() = default;
    BATON_FN Lens(const Mat4& view_matrix, const Mat4& projection, IVec2 pixels)
        : view(view_matrix), size(pixels) {
        for (int column = 0; column < 4; ++column) view[column].z = -view[column].z;
        const Vec2 half = 0.5f * Vec2(size);
        scale = half * Vec2{projection[0].x, projection[1].y};
        shift = -half * projection[2].xy();
        offset = half * projection[3].xy();
        w_of_z = {-projection[2].w, projection[3].w};
        depth_of_z = 0.5f * (Vec2{-projection[2].z, projection[3].z} + w_of_z);
        slope_step = w_of_z.x / scale;
        slope_origin = -(half * w_of_z.x + shift) / scale;
    }

    BATON_FN Vec3 point(Vec3 world) const { return (view * Vec4{world, 1}).xyz(); }
    BATON_FN Vec3 direction(Vec3 world) const { return normalize((view * Vec4{world, 0}).xyz()); }

    BATON_FN float w(float z) const { return w_of_z.x * z + w_of_z.y; }
    /// As GL's depth buffer holds it.
    BATON_FN float depth(float z) const { return (depth_of_z.x * z + depth_of_z.y) / w(z); }
    /// Whether it lies between the near and far planes. False for not-a-number.
    BATON_FN bool sees(float z) const {
        const float times_w = depth_of_z.x * z + depth_of_z.y;
        return times_w > 0 && times_w < w(z);
    }
    BATON_FN Vec2 pixel(Vec3 p) const {
        return (scale * p.xy() + shift * p.z + offset) * (1 / w(p.z)) + 0.5f * Vec2(size);
    }
    /// How x and y grow with z along the ray through a pixel.
    BATON_FN Vec2 slope(Vec2 at) const { return at * slope_step + slope_origin; }

    /// The viewport's pixels whose centres lie within `reach`. Empty for not-a-number.
    BATON_FN PixelBox box(Vec2 centre, Vec2 reach) const {
        const auto edge = [&](Vec2 at) {
            return IVec2{int(clamp(at.x + 0.5f, 0, float(size.x))),
                         int(clamp(at.y + 0.5f, 0, float(size.y)))};
        };
        return {edge(centre - reach), edge(centre + reach)};
    }
};

/// Three 9-bit channels and their exponent, as GL_RGB9_E5 has them.
BATON_FN Uint32 pack_light(Vec3 light) {
    light = clamp(light, 0, 6e4f);
    const float most = max(max(light.x, light.y), max(light.z, 0x1p-16f));
    const Uint32 exponent = (bits_as<Uint32>(most) >> 23) - 111;
    const Vec3 scaled = light * bits_as<float>((151 - exponent) << 23) + 0.5f;
    const auto channel = [](float value) { return Uint32(min(int(value), 511)); };
    return channel(scaled.x) | channel(scaled.y) << 9 | channel(scaled.z) << 18 | exponent << 27;
}

/// A square of a large particle's pixels.
struct Tile {
    static constexpr int side = 32;
    Uint32 particle;
    Uint16 column, row; ///< Within the particle's box.
};

/// One thread draws a small particle. It leaves a large one here, in tiles, for many to share.
struct TileList {
    static constexpr int lanes_across = 8, lanes = lanes_across * lanes_across;
    static constexpr Index teams = 4096;

    Span<Tile> tiles; ///< Empty where threads are few and gain nothing by sharing.
    Uint64* count;

    /// Calls `draw(pixel)` for the box, or gives false and leaves that to `finish`.
    template <class Draw> BATON_FN bool cover(Index particle, PixelBox box, Draw draw) const {
        constexpr int most_for_a_thread = 200;
        const IVec2 size = box.high - box.low;
        if (tiles.size() == 0 || size.x * size.y <= most_for_a_thread) {
            walk(box, 1, draw);
            return true;
        }
        const IVec2 across = (size + (Tile::side - 1)) / Tile::side;
        Uint64 slot = atomic_add(*count, Uint64(across.x) * Uint64(across.y));
        for (int row = 0; row < across.y; ++row)
            for (int column = 0; column < across.x; ++column, ++slot) {
                const Tile tile{Uint32(particle), Uint16(column), Uint16(row)};
                if (slot < tiles.size())
                    tiles[slot] = tile;
                else
                    walk(part(box, tile), 1, draw);
            }
        return false;
    }

    /// For a launch of `teams * lanes`. `shape_of(particle)` has a `box`.
    template <class ShapeOf, class Draw>
    BATON_FN void finish(Index thread, ShapeOf shape_of, Draw draw) const {
        const int lane = int(thread % lanes);
        const Index end = min(Index(*count), tiles.size());
        for (Index i = thread / lanes; i < end; i += teams) {
            const auto shape = shape_of(tiles[i].particle);
            PixelBox box = part(shape.box, tiles[i]);
            box.low += IVec2{lane % lanes_across, lane / lanes_across};
            walk(box, lanes_across, [&](IVec2 pixel) { draw(shape, pixel); });
        }
    }

private:
    BATON_FN static PixelBox part(PixelBox box, Tile tile) {
        const IVec2 low = box.low + Tile::side * IVec2{tile.column, tile.row};
        return {low, min(low + Tile::side, box.high)};
    }
    template <class Draw> BATON_FN static void walk(PixelBox box, int step, Draw draw) {
        for (int y = box.low.y; y < box.high.y; y += step)
            for (int x = box.low.x; x < box.high.x; x += step) draw(IVec2{x, y});
    }
};

/// A soft disc in pixels, as splat.vert takes it.
struct Splat {
    Vec4 place; ///< Its centre, its depth and its radius, which is 0 if it is not seen.
    Vec4 light; ///< At the centre, with the opacity in w.

    /// A disc below this radius would flicker as it moves, so it grows and dims instead.
    static constexpr float least_radius = 1.5f;
    /// GL's points go no further on some drivers.
    static constexpr float most_radius = 120;
};

/// Fills a `DrawCommand` for so many vertices.
BATON_FN void write_command(Uint32* command, Index count) {
    command[0] = Uint32(count);
    command[1] = 1;
    command[2] = command[3] = command[4] = 0;
}

/// `place` has a centre and a radius in the scene.
BATON_FN Splat splat_of(const Lens& lens, Vec4 place, Vec4 light) {
    const Vec3 centre = lens.point(place.xyz());
    const float radius = place.w * lens.scale.y / lens.w(centre.z);
    if (!lens.sees(centre.z) || !(radius > 0)) return {};
    const float drawn = clamp(radius, Splat::least_radius, Splat::most_radius);
    const float grown = min(radius / drawn, 1.0f);
    return {{{lens.pixel(centre), lens.depth(centre.z)}, drawn}, light * (grown * grown)};
}

} // namespace baton::detail
