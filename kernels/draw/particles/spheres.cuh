// The compute rasteriser for spheres, and the vertices of the GL path.
// sphere.vert and sphere.frag do the same geometry and shading.
#pragma once

#include <kernels/draw/particles/camera_transform.hpp>
#include <kernels/draw/particles/density.hpp>
#include <kernels/draw/particles/gl_formats.hpp>
#include <kernels/draw/particles/tiles.hpp>

namespace baton::detail {

/// A sphere's colour and the light that reaches it.
struct SphereShading {
    Rgba8 sqrt_albedo;          ///< The square root gives dark colours more precision.
    Vec<Unorm16, 2> visibility; ///< The fractions of sunlight and skylight.
};

struct Palette {
    static constexpr int max_colours = 8;
    Vec3 colours[max_colours];
    int count;

    BATON_FN Vec3 at(float position) const {
        const float along = clamp(position, 0, 1) * float(count - 1);
        Vec3 colour = colours[0];
        for (int i = 1; i < max_colours; ++i)
            colour = mix(colour, colours[i], clamp(along - float(i - 1), 0, 1));
        return colour;
    }
};

/// The ball has index 0, and the particles follow.
struct SphereSet {
    Cloud cloud;
    float radius; ///< 0 if each has its own.
    LargeSphere ball;
    CameraTransform camera;

    BATON_FN Vec4 in_world(Index i) const {
        if (i == 0) return {ball.centre, ball.radius};
        const Vec4 particle = cloud.positions[i - 1];
        return {particle.xyz(), radius > 0 ? radius : particle.w};
    }

    /// In view space. The radius is 0 if the sphere is culled, or touches the near plane.
    BATON_FN Vec4 in_view(Index i) const {
        const Vec4 sphere = in_world(i);
        const Vec3 centre = camera.to_view(sphere.xyz());
        // A sphere that could fall between pixels is drawn just large enough not to.
        const float drawn_radius = max(sphere.w, 0.75f * camera.w(centre.z) / camera.scale.y);
        const bool visible =
            sphere.w > 0 && camera.in_depth_range(centre.z - drawn_radius) && is_finite(centre);
        return {centre, visible ? drawn_radius : 0};
    }

    BATON_FN SphereShading shading(Index i, const Palette& palette, const Density& density) const {
        const Vec4 sphere = in_world(i);
        const Vec3 colour = i == 0          ? ball.colour
                            : cloud.colours ? cloud.colours[i - 1].xyz()
                                            : palette.at(cloud.positions[i - 1].w);
        // A sphere that is larger than a cell is lit from its sunny side, clear of its own shadow.
        const float clearance = max(sphere.w - 0.5f / density.cells_per_unit, 0.0f);
        return {Rgba8(Vec4{sqrt(clamp(colour, 0, 1)), 1}),
                Vec<Unorm16, 2>(density.light(sphere.xyz() + density.to_sun * (1.2f * clearance)))};
    }
};

/// A sphere as it appears on screen.
struct SphereShape {
    Vec4 sphere;    ///< In view space.
    Vec2 centre;    ///< In pixels.
    Vec2 per_pixel; ///< A pixel's size in view space, at the centre's z.
    PixelBox box{};
    Uint32 index;
    float nearest_depth; ///< The window depth of its nearest point.

    BATON_FN SphereShape(const SphereSet& set, Index i)
        : sphere(set.in_view(i)), centre(set.camera.to_pixel(sphere.xyz())),
          per_pixel(set.camera.w(sphere.z) / set.camera.scale), index(Uint32(i)),
          nearest_depth(set.camera.depth(sphere.z - sphere.w)) {
        if (sphere.w == 0) return;
        const Vec2 slope = set.camera.slope(centre);
        box = set.camera.pixel_box(centre, sqrt(1 + slope * slope) * set.camera.scale *
                                               (sphere.w / set.camera.w(sphere.z - sphere.w)));
    }

    /// A pixel's ray, measured from the sphere's centre so that tiny spheres keep their precision.
    struct Ray {
        Vec3 direction;
        Vec2 offset; ///< Where it passes the centre's z.
        float a, b, discriminant;

        /// The z of the first hit, relative to the centre's.
        BATON_FN float hit() const { return -(b + sqrtf(max(discriminant, 0.0f))) / a; }
    };

    BATON_FN Ray ray(const CameraTransform& camera, IVec2 pixel) const {
        const Vec2 at = Vec2(pixel) + 0.5f, slope = camera.slope(at);
        const Vec2 offset = (at - centre) * per_pixel;
        const float a = 1 + dot(slope, slope), b = dot(slope, offset);
        return {{slope, 1}, offset, a, b, b * b - a * (dot(offset, offset) - sphere.w * sphere.w)};
    }

    /// Packs depth and index for the visibility buffer. The greatest key is the nearest sphere, and
    /// among equals the first, as in GL. 0 means no sphere.
    BATON_FN Uint64 key(float depth) const {
        return ~(Uint64(bits_as<Uint32>(depth)) << 32 | index);
    }

    /// Depth-tests and writes one pixel. False if the sphere is surely not visible there. A plain
    /// read first avoids most of the atomics; a stale value only costs an extra one.
    BATON_FN bool draw(const CameraTransform& camera, IVec2 pixel, Span2<Uint64> keys) const {
        const Ray pixel_ray = ray(camera, pixel);
        if (pixel_ray.discriminant < 0) return false;
        const Uint64 stored = keys[pixel];
        if (stored > key(nearest_depth)) return false;
        const Uint64 own = key(camera.depth(sphere.z + pixel_ray.hit()));
        if (stored > own) return false;
        atomic_max(keys[pixel], own);
        return true;
    }
};

/// The hierarchical depth (Hi-Z) buffer holds the farthest depth in each square of this side.
inline constexpr int hi_z_side = 8;

BATON_FN bool is_occluded(const SphereShape& shape, Span2<const float> hi_z) {
    const IVec2 low = shape.box.low / hi_z_side, high = (shape.box.high - 1) / hi_z_side;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (hi_z[{x, y}] >= shape.nearest_depth) return false;
    return true;
}

/// The indices of some spheres, in any order.
struct Selection {
    Uint32* indices;
    Uint32* count;
};

/// Two-pass occlusion culling. The first pass lists the spheres on the near side of a pile. The
/// second, given `hi_z`, lists those of the rest that the first have not hidden. A compact list
/// keeps every thread of a warp busy in `rasterise_spheres`.
BATON_KERNEL(select_spheres, Index i, SphereSet set, Density density, Span2<const float> hi_z,
             Selection selection) {
    if (i > set.cloud.live_count()) return;

    // Keep the spheres that belong to this pass.
    const bool second = hi_z.data() != nullptr;
    const Vec3 to_eye = -transpose(set.camera.view)[2].xyz();
    if ((i > 0 && density.is_likely_occluded(set.in_world(i).xyz(), to_eye)) != second) return;

    // Cull those that are off screen or occluded, and list the rest.
    const SphereShape shape{set, i};
    if (shape.box.empty() || (second && is_occluded(shape, hi_z))) return;
    selection.indices[atomic_add(*selection.count, 1)] = Uint32(i);
}

/// Draws the selected spheres into the visibility buffer, and lights only those that may be seen.
BATON_KERNEL(rasterise_spheres, Index slot, Selection selection, SphereSet set, Palette palette,
             Density density, Span2<Uint64> keys, Span<SphereShading> shadings, TileList tiles) {
    if (slot >= *selection.count) return;
    const Index i = selection.indices[slot];
    const SphereShape shape{set, i};
    bool visible = false;
    const bool done = tiles.draw_or_defer(
        i, shape.box, [&](IVec2 pixel) { visible |= shape.draw(set.camera, pixel, keys); });
    if (visible || !done) shadings[i] = set.shading(i, palette, density);
}

/// Draws the tiles that `rasterise_spheres` deferred.
BATON_KERNEL(large_spheres, Index i, SphereSet set, Span2<Uint64> keys, TileList tiles) {
    tiles.draw_deferred(
        i, [&](Index sphere) { return SphereShape{set, sphere}; },
        [&](const SphereShape& shape, IVec2 pixel) { shape.draw(set.camera, pixel, keys); });
}

/// Builds the Hi-Z buffer from the visibility buffer.
BATON_KERNEL(find_hiding, Index2 at, Span2<const Uint64> keys, Span2<float> hi_z) {
    const IVec2 first = IVec2(at) * hi_z_side, last = keys.size() - 1;
    Uint64 least = keys[first];
    for (int y = 0; y < hi_z_side && least != 0; ++y)
        for (int x = 0; x < hi_z_side; ++x)
            least = min(least, keys[min(first + IVec2{x, y}, last)]);
    hi_z[at] = least == 0 ? 1 : bits_as<float>(Uint32(~least >> 32));
}

/// `Lighting`, with its directions in view space.
struct ViewLighting {
    Lighting lighting;
    Vec3 up;

    /// `pixels` is the sphere's radius: highlights on a tiny one would only sparkle.
    BATON_FN Vec3 shade(Vec3 normal, Vec3 view_direction, SphereShading shading,
                        float pixels) const {
        const Vec3 sqrt_albedo = Vec4(shading.sqrt_albedo).xyz();
        const Vec2 visibility(shading.visibility);
        const auto ambient = [&](float height) {
            return mix(lighting.ground, lighting.sky, height) * visibility.y;
        };

        // Diffuse: wrapped sunlight, and ambient light from the sky and the ground.
        const Vec3 sun = lighting.sun * visibility.x;
        const Vec3 diffuse = sun * max(0.85f * dot(normal, lighting.to_sun) + 0.15f, 0.0f) +
                             ambient(0.5f + 0.5f * dot(normal, up));

        // Specular: the sun's highlight, and the sky's reflection with a Fresnel term.
        const float facing = -dot(normal, view_direction), grazing = (1 - facing) * (1 - facing);
        const Vec3 reflected = view_direction + normal * (2 * facing);
        float highlight = max(dot(reflected, lighting.to_sun), 0.0f);
        for (int i = 0; i < 5; ++i) highlight *= highlight;
        const Vec3 specular =
            sun * (0.7f * highlight) + ambient(smoothstep(-0.1f, 0.2f, dot(reflected, up))) *
                                           (0.03f + 0.5f * grazing * grazing);
        return sqrt_albedo * sqrt_albedo * diffuse +
               specular * clamp(0.125f * pixels - 0.125f, 0, 1);
    }
};

/// Writes packed light and depth, and leaves the keys at zero for the next frame.
BATON_KERNEL(shade_spheres, Index2 at, SphereSet set, ViewLighting lights, Span2<Uint64> keys,
             Span<const SphereShading> shadings, Surface<Vec<Uint32, 2>> image,
             Span2<Uint32> used) {
    // Read and clear the pixel's key, and mark its patch as used.
    const Uint64 key = keys[at];
    if (key == 0) return image.write(at, {0, 0});
    keys[at] = 0;
    used[IVec2(at) / patch_side] = 1;

    // Intersect the pixel's ray with the sphere again, for the normal.
    const SphereShape shape{set, Uint32(~key)};
    const SphereShape::Ray ray = shape.ray(set.camera, at);
    const Vec3 normal = (Vec3{ray.offset, 0} + ray.direction * ray.hit()) * (1 / shape.sphere.w);

    // Shade the hit.
    const Vec3 light = lights.shade(normal, ray.direction * inverse_sqrt(ray.a),
                                    shadings[shape.index], shape.sphere.w / shape.per_pixel.y);
    image.write(at, {pack_rgb9e5(light), Uint32(~key >> 32)});
}

/// As sphere.vert reads it.
struct SphereVertex {
    Vec3 centre;
    float radius;
    SphereShading shading;
};

/// Writes one record for each sphere of the GL path. `command` is a `DrawCommand`.
BATON_KERNEL(sphere_vertices, Index i, SphereSet set, Palette palette, Density density,
             Span<SphereVertex> vertices, Uint32* command) {
    const Index count = set.cloud.live_count() + 1;
    if (i == 0) write_draw_command(command, 6 * count);
    if (i >= count) return;
    const Vec4 sphere = set.in_view(i);
    vertices[i] = {sphere.xyz(), sphere.w, set.shading(i, palette, density)};
}

} // namespace baton::detail
