// Private to draw/: the compute rasteriser for sprites, and the vertices of the GL path.
#pragma once

#include <baton/draw/lighting.hpp>
#include <kernels/draw/particles/lens.hpp>

namespace baton::detail {

struct Sprites {
    Cloud cloud;
    Lens lens;
    Vec3 colour;
    bool in_pixels;

    BATON_FN Splat operator[](Index i) const {
        const Vec4 place = cloud.places[i], own = cloud.colours ? cloud.colours[i] : Vec4(1);
        const Vec4 light{clamp(colour * own.xyz() * own.w, 0, 6e4f), 0};
        if (!in_pixels) return splat_of(lens, place, light);
        const Vec3 centre = lens.point(place.xyz());
        if (!lens.sees(centre.z) || !(place.w >= 0)) return {};
        const Vec2 pixel = lens.pixel(centre);
        return {{{place.w > 0.5f ? pixel : floor(pixel) + 0.5f, lens.depth(centre.z)},
                 clamp(place.w, 0.5f, Splat::most_radius)},
                light};
    }
};

/// Sums of light in fixed point, so that one atomic adds all three channels, and in any order gives
/// the same bits. Each channel has 21 bits in `low`; the rare carries go to 21 more in `high`.
struct LightSums {
    static constexpr float steps = 65536; ///< To a unit of light.
    static constexpr Uint64 field = (1 << 21) - 1;

    Span2<Uint64> low, high;

    BATON_FN void add(IVec2 pixel, Vec3 light) const {
        const Vec<Uint32, 3> whole(light * steps + 0.5f);
        const Uint64 amount = join(whole.x & field, whole.y & field, whole.z & field);
        Uint64 over = join(whole.x >> 21, whole.y >> 21, whole.z >> 21);
        if (amount != 0) {
            const Uint64 before = atomic_add(low[pixel], amount);
            over += ((before ^ amount ^ (before + amount)) >> 21) & join(1, 1, 1);
        }
        if (over != 0) atomic_add(high[pixel], over);
    }

    /// Leaves the pixel at zero for the next frame.
    BATON_FN Vec3 take(IVec2 pixel) const {
        const Uint64 small = low[pixel], large = high[pixel];
        if ((small | large) == 0) return {};
        low[pixel] = 0;
        if (large != 0) high[pixel] = 0;
        return (split(small) + split(large) * float(field + 1)) * (1 / steps);
    }

private:
    BATON_FN static Uint64 join(Uint64 r, Uint64 g, Uint64 b) { return r | g << 21 | b << 42; }
    BATON_FN static Vec3 split(Uint64 sums) {
        return Vec3(IVec3{int(sums & field), int(sums >> 21 & field), int(sums >> 42 & field)});
    }
};

struct SpriteShape {
    Splat splat;
    PixelBox box;
    float per_radius;

    BATON_FN SpriteShape(const Sprites& sprites, Index i)
        : splat(sprites[i]), box(sprites.lens.box(splat.place.xy(), Vec2(splat.place.w))),
          per_radius(1 / splat.place.w) {}

    /// As splat.frag does. `depths` is empty where nothing hides sprites.
    BATON_FN void draw(IVec2 pixel, const LightSums& sums, Span2<const float> depths) const {
        const Vec2 offset = (Vec2(pixel) + 0.5f - splat.place.xy()) * per_radius;
        const float rest = 1 - dot(offset, offset), square = rest * rest;
        if (rest <= 0 || (depths.data() && splat.place.z >= depths[pixel])) return;
        sums.add(pixel, splat.light.xyz() * (rest * square * square));
    }
};

BATON_KERNEL(rasterise_sprites, Index i, Sprites sprites, LightSums sums, Span2<const float> depths,
             TileList tiles) {
    if (i >= sprites.cloud.alive()) return;
    const SpriteShape shape{sprites, i};
    if (shape.box.empty()) return;
    tiles.cover(i, shape.box, [&](IVec2 pixel) { shape.draw(pixel, sums, depths); });
}

BATON_KERNEL(large_sprites, Index i, Sprites sprites, LightSums sums, Span2<const float> depths,
             TileList tiles) {
    tiles.finish(
        i, [&](Index sprite) { return SpriteShape{sprites, sprite}; },
        [&](const SpriteShape& shape, IVec2 pixel) { shape.draw(pixel, sums, depths); });
}

BATON_KERNEL(gather_light, Index2 at, LightSums sums, Surface<Uint32> image) {
    image.write(at, pack_light(sums.take(at)));
}

/// `command` is a `DrawCommand`.
BATON_KERNEL(sprite_vertices, Index i, Sprites sprites, Span<Splat> splats, Uint32* command) {
    const Index alive = sprites.cloud.alive();
    if (i == 0) write_command(command, alive);
    if (i < alive) splats[i] = sprites[i];
}

} // namespace baton::detail
