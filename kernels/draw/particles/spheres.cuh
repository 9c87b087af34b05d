// Private to draw/: the compute rasteriser for spheres, and the vertices of the GL path.
// sphere.vert and sphere.frag do the same geometry and shading.
#pragma once

#include <kernels/draw/particles/density.hpp>
#include <kernels/draw/particles/lens.hpp>

namespace baton::detail {

/// A sphere's colour and the light that reaches it.
struct Paint {
    Rgba8 root_colour; ///< The square root, which keeps dark colours apart.
    Vec<Unorm16, 2> light;
};

struct Palette {
    static constexpr int most = 8;
    Vec3 colours[most];
    int count;

    BATON_FN Vec3 at(float place) const {
        const float along = clamp(place, 0, 1) * float(count - 1);
        Vec3 colour = colours[0];
        for (int i = 1; i < most; ++i)
            colour = mix(colour, colours[i], clamp(along - float(i - 1), 0, 1));
        return colour;
    }
};

/// The ball is number 0, and the particles follow.
struct SphereSet {
    Cloud cloud;
    float radius; ///< 0 if each has its own.
    LargeSphere ball;
    Lens lens;

    BATON_FN Vec4 in_world(Index i) const {
        if (i == 0) return {ball.centre, ball.radius};
        const Vec4 place = cloud.places[i - 1];
        return {place.xyz(), radius > 0 ? radius : place.w};
    }

    /// In the lens's space. The radius is 0 for one that is not seen, or reaches the near plane.
    BATON_FN Vec4 in_view(Index i) const {
        const Vec4 sphere = in_world(i);
        const Vec3 centre = lens.point(sphere.xyz());
        // A sphere that could fall between pixels is drawn just large enough not to.
        const float drawn = max(sphere.w, 0.75f * lens.w(centre.z) / lens.scale.y);
        const bool seen = sphere.w > 0 && lens.sees(centre.z - drawn) && is_finite(centre);
        return {centre, seen ? drawn : 0};
    }

    BATON_FN Paint paint(Index i, const Palette& palette, const Density& density) const {
        const Vec4 sphere = in_world(i);
        const Vec3 colour = i == 0          ? ball.colour
                            : cloud.colours ? cloud.colours[i - 1].xyz()
                                            : palette.at(cloud.places[i - 1].w);
        // One that is larger than a cell is lit from its sunny side, clear of its own shadow.
        const float clear = max(sphere.w - 0.5f / density.per_unit, 0.0f);
        return {Rgba8(Vec4{sqrt(clamp(colour, 0, 1)), 1}),
                Vec<Unorm16, 2>(density.light(sphere.xyz() + density.to_sun * (1.2f * clear)))};
    }
};

struct SphereShape {
    Vec4 sphere; ///< In the lens's space.
    Vec2 centre; ///< In pixels.
    Vec2 per_pixel;
    PixelBox box{};
    Uint32 number;
    float nearest; ///< A depth.

    BATON_FN SphereShape(const SphereSet& set, Index i)
        : sphere(set.in_view(i)), centre(set.lens.pixel(sphere.xyz())),
          per_pixel(set.lens.w(sphere.z) / set.lens.scale), number(Uint32(i)),
          nearest(set.lens.depth(sphere.z - sphere.w)) {
        if (sphere.w == 0) return;
        const Vec2 slope = set.lens.slope(centre);
        box = set.lens.box(centre, sqrt(1 + slope * slope) * set.lens.scale *
                                       (sphere.w / set.lens.w(sphere.z - sphere.w)));
    }

    /// A pixel's ray, measured from the sphere's centre so that tiny spheres keep their digits.
    struct Ray {
        Vec3 direction;
        Vec2 offset; ///< Where it passes the centre's z.
        float a, b, discriminant;

        /// How much greater than the centre's z is that of the first hit.
        BATON_FN float hit() const { return -(b + sqrtf(max(discriminant, 0.0f))) / a; }
    };

    BATON_FN Ray ray(const Lens& lens, IVec2 pixel) const {
        const Vec2 at = Vec2(pixel) + 0.5f, slope = lens.slope(at);
        const Vec2 offset = (at - centre) * per_pixel;
        const float a = 1 + dot(slope, slope), b = dot(slope, offset);
        return {{slope, 1}, offset, a, b, b * b - a * (dot(offset, offset) - sphere.w * sphere.w)};
    }

    /// The greatest key is the nearest, and then the first, as in GL. 0 is no sphere.
    BATON_FN Uint64 key(float depth) const {
        return ~(Uint64(bits_as<Uint32>(depth)) << 32 | number);
    }

    /// False if it is surely not seen there. The plain read spares most of the atomics, and one
    /// that is out of date only spares fewer.
    BATON_FN bool draw(const Lens& lens, IVec2 pixel, Span2<Uint64> keys) const {
        const Ray through = ray(lens, pixel);
        if (through.discriminant < 0) return false;
        const Uint64 held = keys[pixel];
        if (held > key(nearest)) return false;
        const Uint64 own = key(lens.depth(sphere.z + through.hit()));
        if (held > own) return false;
        atomic_max(keys[pixel], own);
        return true;
    }
};

/// The side of a square in the map of farthest depths.
inline constexpr int hiding_side = 8;

BATON_FN bool is_hidden(const SphereShape& shape, Span2<const float> farthest) {
    const IVec2 low = shape.box.low / hiding_side, high = (shape.box.high - 1) / hiding_side;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (farthest[{x, y}] >= shape.nearest) return false;
    return true;
}

/// The numbers of some spheres, in any order.
struct Selection {
    Uint32* numbers;
    Uint32* count;
};

/// Runs twice: for the spheres on the near side of a pile, and then, given `farthest`, for those of
/// the rest that the first have not hidden. Listing them keeps every thread of a warp busy.
BATON_KERNEL(select_spheres, Index i, SphereSet set, Density density, Span2<const float> farthest,
             Selection selection) {
    if (i > set.cloud.alive()) return;
    const bool second = farthest.data() != nullptr;
    const Vec3 to_eye = -transpose(set.lens.view)[2].xyz();
    if ((i > 0 && density.is_buried(set.in_world(i).xyz(), to_eye)) != second) return;
    const SphereShape shape{set, i};
    if (shape.box.empty() || (second && is_hidden(shape, farthest))) return;
    selection.numbers[atomic_add(*selection.count, 1)] = Uint32(i);
}

/// Only those that may be seen are lit.
BATON_KERNEL(rasterise_spheres, Index turn, Selection selection, SphereSet set, Palette palette,
             Density density, Span2<Uint64> keys, Span<Paint> paints, TileList tiles) {
    if (turn >= *selection.count) return;
    const Index i = selection.numbers[turn];
    const SphereShape shape{set, i};
    bool seen = false;
    const bool done =
        tiles.cover(i, shape.box, [&](IVec2 pixel) { seen |= shape.draw(set.lens, pixel, keys); });
    if (seen || !done) paints[i] = set.paint(i, palette, density);
}

BATON_KERNEL(large_spheres, Index i, SphereSet set, Span2<Uint64> keys, TileList tiles) {
    tiles.finish(
        i, [&](Index sphere) { return SphereShape{set, sphere}; },
        [&](const SphereShape& shape, IVec2 pixel) { shape.draw(set.lens, pixel, keys); });
}

BATON_KERNEL(find_hiding, Index2 at, Span2<const Uint64> keys, Span2<float> farthest) {
    const IVec2 first = IVec2(at) * hiding_side, last = keys.size() - 1;
    Uint64 least = keys[first];
    for (int y = 0; y < hiding_side && least != 0; ++y)
        for (int x = 0; x < hiding_side; ++x)
            least = min(least, keys[min(first + IVec2{x, y}, last)]);
    farthest[at] = least == 0 ? 1 : bits_as<float>(Uint32(~least >> 32));
}

/// `Lighting`, with its directions in the lens's space.
struct Lamps {
    Lighting lighting;
    Vec3 up;

    /// `pixels` is the sphere's radius: highlights on a tiny one would only sparkle.
    BATON_FN Vec3 shade(Vec3 normal, Vec3 gaze, Paint paint, float pixels) const {
        const Vec3 root = Vec4(paint.root_colour).xyz();
        const Vec2 share(paint.light);
        const auto around = [&](float height) {
            return mix(lighting.ground, lighting.sky, height) * share.y;
        };
        const Vec3 sun = lighting.sun * share.x;
        const Vec3 diffuse = sun * max(0.85f * dot(normal, lighting.to_sun) + 0.15f, 0.0f) +
                             around(0.5f + 0.5f * dot(normal, up));

        const float facing = -dot(normal, gaze), edge = (1 - facing) * (1 - facing);
        const Vec3 mirrored = gaze + normal * (2 * facing);
        float highlight = max(dot(mirrored, lighting.to_sun), 0.0f);
        for (int i = 0; i < 5; ++i) highlight *= highlight;
        const Vec3 gloss =
            sun * (0.7f * highlight) +
            around(smoothstep(-0.1f, 0.2f, dot(mirrored, up))) * (0.03f + 0.5f * edge * edge);
        return root * root * diffuse + gloss * clamp(0.125f * pixels - 0.125f, 0, 1);
    }
};

/// GL passes over squares of this side that have no sphere in them.
inline constexpr int patch_side = 32;

/// Writes packed light and depth, and leaves the keys at zero for the next frame.
BATON_KERNEL(shade_spheres, Index2 at, SphereSet set, Lamps lamps, Span2<Uint64> keys,
             Span<const Paint> paints, Surface<Vec<Uint32, 2>> image, Span2<Uint32> used) {
    const Uint64 key = keys[at];
    if (key == 0) return image.write(at, {0, 0});
    keys[at] = 0;
    used[IVec2(at) / patch_side] = 1;
    const SphereShape shape{set, Uint32(~key)};
    const SphereShape::Ray ray = shape.ray(set.lens, at);
    const Vec3 normal = (Vec3{ray.offset, 0} + ray.direction * ray.hit()) * (1 / shape.sphere.w);
    const Vec3 light = lamps.shade(normal, ray.direction * inverse_sqrt(ray.a),
                                   paints[shape.number], shape.sphere.w / shape.per_pixel.y);
    image.write(at, {pack_light(light), Uint32(~key >> 32)});
}

/// As sphere.vert reads it.
struct SphereVertex {
    Vec3 centre;
    float radius;
    Paint paint;
};

/// `command` is a `DrawCommand`.
BATON_KERNEL(sphere_vertices, Index i, SphereSet set, Palette palette, Density density,
             Span<SphereVertex> vertices, Uint32* command) {
    const Index count = set.cloud.alive() + 1;
    if (i == 0) write_command(command, 6 * count);
    if (i >= count) return;
    const Vec4 sphere = set.in_view(i);
    vertices[i] = {sphere.xyz(), sphere.w, set.paint(i, palette, density)};
}

} // namespace baton::detail
