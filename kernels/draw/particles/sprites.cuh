// The compute rasteriser for sprites, and the vertices of the GL path.
#pragma once

#include <baton/draw/lighting.hpp>
#include <kernels/draw/particles/billboard.hpp>
#include <kernels/draw/particles/gl_formats.hpp>
#include <kernels/draw/particles/tiles.hpp>

namespace baton::detail {

struct Sprites {
    Cloud cloud;
    CameraTransform camera;
    Vec3 colour;
    bool in_pixels;

    BATON_FN Billboard operator[](Index i) const {
        const Vec4 particle = cloud.positions[i], base = cloud.colours ? cloud.colours[i] : Vec4(1);
        const Vec4 light{clamp(colour * base.xyz() * base.w, 0, 6e4f), 0};
        if (!in_pixels) return project_billboard(camera, particle, light);
        const Vec3 centre = camera.to_view(particle.xyz());
        if (!camera.in_depth_range(centre.z) || !(particle.w >= 0)) return {};
        const Vec2 pixel = camera.to_pixel(centre);
        return {{{particle.w > 0.5f ? pixel : floor(pixel) + 0.5f, camera.depth(centre.z)},
                 clamp(particle.w, 0.5f, Billboard::max_radius)},
                light};
    }
};

/// Sums of light in fixed point, so that one atomic adds all three channels, and in any order gives
/// the same bits. Each channel has 21 bits in `low`; the rare carries go to 21 more in `high`.
struct LightSums {
    static constexpr float scale = 65536; ///< Fixed-point steps in one unit of light.
    static constexpr Uint64 mask = (1 << 21) - 1;

    Span2<Uint64> low, high;

    BATON_FN void add(IVec2 pixel, Vec3 light) const {
        // Convert to fixed point, and split each channel into its low and high bits.
        const Vec<Uint32, 3> fixed(light * scale + 0.5f);
        const Uint64 amount = pack(fixed.x & mask, fixed.y & mask, fixed.z & mask);
        Uint64 carries = pack(fixed.x >> 21, fixed.y >> 21, fixed.z >> 21);

        // Add the low bits and note the carry out of each channel, then add the high bits.
        if (amount != 0) {
            const Uint64 before = atomic_add(low[pixel], amount);
            carries += ((before ^ amount ^ (before + amount)) >> 21) & pack(1, 1, 1);
        }
        if (carries != 0) atomic_add(high[pixel], carries);
    }

    /// Returns the pixel's sum, and leaves it at zero for the next frame.
    BATON_FN Vec3 read_and_clear(IVec2 pixel) const {
        const Uint64 small = low[pixel], large = high[pixel];
        if ((small | large) == 0) return {};
        low[pixel] = 0;
        if (large != 0) high[pixel] = 0;
        return (unpack(small) + unpack(large) * float(mask + 1)) * (1 / scale);
    }

private:
    BATON_FN static Uint64 pack(Uint64 r, Uint64 g, Uint64 b) { return r | g << 21 | b << 42; }
    BATON_FN static Vec3 unpack(Uint64 sums) {
        return Vec3(IVec3{int(sums & mask), int(sums >> 21 & mask), int(sums >> 42 & mask)});
    }
};

struct SpriteShape {
    Billboard billboard;
    PixelBox box;
    float inverse_radius;

    BATON_FN SpriteShape(const Sprites& sprites, Index i)
        : billboard(sprites[i]),
          box(sprites.camera.pixel_box(billboard.disc.xy(), Vec2(billboard.disc.w))),
          inverse_radius(1 / billboard.disc.w) {}

    /// Adds its light to a pixel, as billboard.frag does. `depths` is empty where nothing hides
    /// sprites.
    BATON_FN void draw(IVec2 pixel, const LightSums& sums, Span2<const float> depths) const {
        const Vec2 offset = (Vec2(pixel) + 0.5f - billboard.disc.xy()) * inverse_radius;
        const float falloff = 1 - dot(offset, offset), square = falloff * falloff;
        if (falloff <= 0 || (depths.data() && billboard.disc.z >= depths[pixel])) return;
        sums.add(pixel, billboard.light.xyz() * (falloff * square * square));
    }
};

BATON_KERNEL(rasterise_sprites, Index i, Sprites sprites, LightSums sums, Span2<const float> depths,
             TileList tiles) {
    if (i >= sprites.cloud.live_count()) return;
    const SpriteShape shape{sprites, i};
    if (shape.box.empty()) return;
    tiles.draw_or_defer(i, shape.box, [&](IVec2 pixel) { shape.draw(pixel, sums, depths); });
}

/// Draws the tiles that `rasterise_sprites` deferred.
BATON_KERNEL(large_sprites, Index i, Sprites sprites, LightSums sums, Span2<const float> depths,
             TileList tiles) {
    tiles.draw_deferred(
        i, [&](Index sprite) { return SpriteShape{sprites, sprite}; },
        [&](const SpriteShape& shape, IVec2 pixel) { shape.draw(pixel, sums, depths); });
}

/// Packs the sums into an image for GL, and clears them.
BATON_KERNEL(gather_light, Index2 at, LightSums sums, Surface<Uint32> image) {
    image.write(at, pack_rgb9e5(sums.read_and_clear(at)));
}

/// Writes the billboards of the GL path. `command` is a `DrawCommand`.
BATON_KERNEL(sprite_vertices, Index i, Sprites sprites, Span<Billboard> billboards,
             Uint32* command) {
    const Index live_count = sprites.cloud.live_count();
    if (i == 0) write_draw_command(command, live_count);
    if (i < live_count) billboards[i] = sprites[i];
}

} // namespace baton::detail
