// From a stored splat to an ellipse on the screen, and the tiles that it touches. Both back ends
// share this.
#pragma once

#include <kernels/draw/particles/camera_transform.hpp>
#include <kernels/draw/splats/stored.hpp>

namespace baton::detail {

/// Splats are listed by bins of 4x4 tiles, and blended by tiles of 8x8 pixels.
inline constexpr int splat_tile = 8, splat_bin = 32;
/// Of the least alpha that is drawn, 1/255; and the greatest.
inline constexpr float log2_least_alpha = -7.99435344f, most_alpha = 0.99f;

struct SplatView {
    CameraTransform camera;
    Vec3 eye;
    /// The band of rows that is drawn. It has few enough bins to number them in 16 bits.
    int first_row;
    IVec2 size, bins;
    float middle_depth; ///< Where keys are finest. 0 for an orthographic camera.
    int degree;
    float scale;
    bool antialiased;
    Vec3 crop_low, crop_high;

    /// 24 bits that rise with the depth. Near the camera they are about as fine as a float.
    BATON_FN Uint32 depth_key(float z) const {
        return Uint32(clamp(middle_depth > 0 ? z / (z + middle_depth) : camera.depth(z), 0, 1) *
                      0xffffff);
    }
};

/// At an offset (x, y) from the centre, alpha is 2^(log2_opacity - (ax + by)^2 - (cy)^2). Unlike
/// the usual quadratic form, that loses no precision on a long, thin splat.
struct alignas(32) ScreenSplat {
    Vec2 centre; ///< In the band, with pixels at whole numbers.
    float a, b, c, depth;
    Half red, green, blue, log2_opacity;

    /// The root of how far the exponent may fall before alpha is too small to draw.
    BATON_FN float reach() const {
        return sqrtf(max(float(log2_opacity) - log2_least_alpha, 0.0f));
    }

    /// The bins of its bounding box. Two kernels must agree on it, so no rounding is left to the
    /// compiler.
    BATON_FN PixelBox bins(IVec2 size) const {
        const float height = reach() / c, aspect = sqrtf(fmaf(b, b, c * c)) / a;
        const auto span = [&](float middle, float factor, int pixels) {
            const float low = ceilf(fmaxf(fmaf(-height, factor, middle), 0));
            const float high = fminf(fmaf(height, factor, middle), float(pixels - 1));
            return low > high ? IVec2{} : IVec2{int(low / splat_bin), int(high / splat_bin) + 1};
        };
        const IVec2 x = span(centre.x, aspect, size.x), y = span(centre.y, 1, size.y);
        return {{x.x, y.x}, {x.y, y.y}};
    }
    BATON_FN Uint32 bin_count(IVec2 size) const {
        const PixelBox box = bins(size);
        return Uint32((box.high.x - box.low.x) * (box.high.y - box.low.y));
    }

    /// A bit for each tile of the bin that the ellipse itself touches, row by row.
    BATON_FN Uint32 tiles_in(IVec2 bin) const {
        const Vec2 corner = Vec2(bin * splat_bin) - centre;
        const float r = reach(), height = r / c, across = 1 / a;
        const float rightmost_y = -b * height * inverse_sqrt(b * b + c * c);
        Uint32 tiles = 0;
        for (int row = 0; row < 4; ++row) {
            // Within a row, it is widest on each side where y is nearest to that side's tip.
            const float low = corner.y + float(row * splat_tile), high = low + (splat_tile - 1);
            const auto edge = [&](float side) {
                const float y = fminf(fmaxf(side * rightmost_y, low), high);
                return (side * sqrtf(fmaxf(r * r - c * y * c * y, 0)) - b * y) * across - corner.x;
            };
            const auto tiles_before = [](float x) {
                return (1u << int(fminf(fmaxf(x / splat_tile, 0), 4))) - 1;
            };
            const Uint32 run =
                tiles_before(edge(1) + splat_tile) & ~tiles_before(edge(-1) + 0.999f);
            tiles |= ((low <= height) & (high >= -height)) ? run << 4 * row : 0;
        }
        return tiles;
    }

    /// For the `n`th bin of its box: that bin's number in the low half, and `tiles_in` it in the
    /// high half. 0 if it touches none.
    BATON_FN Uint32 bin_key(Uint32 n, const SplatView& view) const {
        const PixelBox box = bins(view.size);
        const auto width = Uint32(max(box.high.x - box.low.x, 1));
        const IVec2 bin = box.low + IVec2{int(n % width), int(n / width)};
        const Uint32 tiles = bin.y < box.high.y ? tiles_in(bin) : 0;
        return tiles == 0 ? 0 : tiles << 16 | Uint32(bin.y * view.bins.x + bin.x);
    }
};

/// The colour that is seen along the unit vector `d`.
BATON_FN Vec3 colour_of_harmonics(const StoredSplats& splats, Uint32 i, int degree, Vec3 d) {
    HarmonicsPart parts[harmonics_parts(3)]{};
    for (int part = 0; part < harmonics_parts(3); ++part)
        if (part < harmonics_parts(degree))
            parts[part] = splats.harmonics[Index(part) * splats.count + i];

    const float x = d.x, y = d.y, z = d.z, xx = x * x, yy = y * y, zz = z * z;
    Vec3 sum(0.5f);
    const auto add = [&](int term, float basis) {
        for (int k = 3 * term; k < 3 * term + 3; ++k)
            sum[k % 3] += basis * float(parts[k / 8].values[k % 8]);
    };
    add(0, 0.2820947918f);
    if (degree >= 1) {
        add(1, -0.4886025119f * y);
        add(2, 0.4886025119f * z);
        add(3, -0.4886025119f * x);
    }
    if (degree >= 2) {
        add(4, 1.0925484306f * x * y);
        add(5, -1.0925484306f * y * z);
        add(6, 0.3153915653f * (2 * zz - xx - yy));
        add(7, -1.0925484306f * x * z);
        add(8, 0.5462742153f * (xx - yy));
    }
    if (degree >= 3) {
        add(9, -0.5900435899f * y * (3 * xx - yy));
        add(10, 2.8906114426f * x * y * z);
        add(11, -0.4570457995f * y * (4 * zz - xx - yy));
        add(12, 0.3731763326f * z * (2 * zz - 3 * xx - 3 * yy));
        add(13, -0.4570457995f * x * (4 * zz - xx - yy));
        add(14, 1.4453057213f * z * (xx - yy));
        add(15, -0.5900435899f * x * (xx - 3 * yy));
    }
    return clamp(sum, 0, 6e4f);
}

/// Returns how many bins it is in. If that is 0, `out` is left as it was.
BATON_FN Uint32 project_splat(const StoredSplats& splats, Uint32 i, const SplatView& view,
                              ScreenSplat& out) {
    const CameraTransform& camera = view.camera;
    const Vec4 centre = splats.centres[i];
    const SplatShape shape = splats.shapes[i];
    const Vec3 world = centre.xyz(), at = camera.to_view(world);
    if (!camera.in_depth_range(at.z) || min(max(world, view.crop_low), view.crop_high) != world)
        return 0;

    // How the pixel moves with the world: the rows of the projection's Jacobian. Far outside the
    // picture they would be huge, so there they are taken from nearer its edge.
    const Vec2 half = 0.5f * Vec2(camera.size), pixel = camera.to_pixel(at);
    const Vec2 by_z =
        camera.shift - min(max(pixel - half, -1.3f * half), 1.3f * half) * camera.w_of_z.x;
    const Mat4 axes = transpose(camera.view);
    const float magnify = view.scale / camera.w(at.z);

    // Take each row into the splat's own axes, and scale it. The covariance is then their products.
    const Vec4 q = normalize(Vec4(shape.rotation));
    const Vec3 scale = per_component<float, 3>([&](int axis) {
        return magnify * exp2f(shape.log_scale[axis] / SplatShape::steps_per_octave -
                               SplatShape::octaves_each_way);
    });
    const auto row = [&](int axis) {
        const Vec3 v = camera.scale[axis] * axes[axis].xyz() + by_z[axis] * axes[2].xyz();
        return scale * (v + 2 * cross(q.xyz(), cross(q.xyz(), v) - q.w * v));
    };
    const Vec3 u = row(0), v = row(1), normal = cross(u, v);
    constexpr float blur = 0.3f; // So that none is much smaller than a pixel.
    const float yy = dot(v, v) + blur, sharp = dot(normal, normal),
                determinant = sharp + blur * (dot(u, u) + yy);
    const float opacity =
        centre.w * (view.antialiased && sharp < 1e30f ? sqrtf(sharp / determinant) : 1);
    if (!(opacity >= 1 / 255.0f)) return 0;

    constexpr float half_log2_e = 0.72134752f;
    ScreenSplat splat{pixel - 0.5f - Vec2{0, float(view.first_row)}};
    splat.a = fmaxf(sqrtf(half_log2_e * yy / determinant), 1e-15f);
    splat.b = -splat.a * dot(u, v) / yy;
    splat.c = sqrtf(half_log2_e / yy);
    splat.depth = at.z;
    splat.log2_opacity = log2f(opacity);
    const Uint32 bins =
        is_finite(Vec4{pixel.x, pixel.y, splat.b, 1 / splat.c}) ? splat.bin_count(view.size) : 0;
    if (bins == 0) return 0;

    const Vec3 colour = colour_of_harmonics(splats, i, view.degree, normalize(world - view.eye));
    splat.red = colour.x, splat.green = colour.y, splat.blue = colour.z;
    out = splat;
    return bins;
}

/// What blending reads of the scene, and what it writes.
struct SplatTarget {
    Surface<Rgba16f> colour;
    Surface<float> depth;      ///< Empty if it is not wanted.
    Span2<const float> hiders; ///< Window depths of solid things, or empty.
    Uint32* work;              ///< How many splats each tile blended, or null.

    /// The view depth from which splats are hidden at a pixel of the band.
    BATON_FN float hidden_from(IVec2 pixel, const SplatView& view) const {
        if (!hiders.data() || pixel.x >= view.size.x || pixel.y >= view.size.y) return INFINITY;
        const float window = hiders[pixel + IVec2{0, view.first_row}];
        const Vec2 line = view.camera.depth_of_z - window * view.camera.w_of_z;
        return window < 1 ? -line.y / line.x : INFINITY;
    }

    /// `sum` has the weighted colours, and the weighted depths in w.
    BATON_FN void write(IVec2 pixel, const SplatView& view, Vec4 sum, float alpha) const {
        if (pixel.x >= view.size.x || pixel.y >= view.size.y) return;
        pixel.y += view.first_row;
        colour.write(pixel, Vec4{min(sum.xyz(), Vec3(6e4f)), alpha});
        if (depth.size().x > 0) depth.write(pixel, alpha > 0 ? sum.w / alpha : 0);
    }
    BATON_FN void count_work(IVec2 tile, const SplatView& view, Uint32 splats) const {
        const int across = 4 * view.bins.x;
        if (work)
            work[Index(tile.y + view.first_row / splat_tile) * Index(across) + Index(tile.x)] =
                splats;
    }
};

} // namespace baton::detail
