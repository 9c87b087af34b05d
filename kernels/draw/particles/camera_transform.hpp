// Transforms from world space to view space and to pixels, for kernels.
#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// The pixels from `low` up to, but not including, `high`.
struct PixelBox {
    IVec2 low, high;

    /// A viewport's pixels whose centres lie within `half_size` of `centre`. Empty for NaN.
    BATON_FN static PixelBox around(Vec2 centre, Vec2 half_size, IVec2 viewport) {
        const auto edge = [&](Vec2 at) {
            return IVec2{int(clamp(at.x + 0.5f, 0, float(viewport.x))),
                         int(clamp(at.y + 0.5f, 0, float(viewport.y)))};
        };
        return {edge(centre - half_size), edge(centre + half_size)};
    }

    BATON_FN bool empty() const { return low.x >= high.x || low.y >= high.y; }
};

/// A view matrix, a perspective or orthographic projection, and a viewport. In view space x is
/// right, y is up and z is the distance ahead.
struct CameraTransform {
    Mat4 view;
    IVec2 size;
    Vec2 scale, shift, offset; ///< pixel = (scale xy + shift z + offset) / w + size / 2
    Vec2 w_of_z, depth_of_z;   ///< Each is a slope and a constant; depth is then divided by w.
    Vec2 slope_step, slope_origin;

    CameraTransform() = default;
    BATON_FN CameraTransform(const Mat4& view_matrix, const Mat4& projection, IVec2 pixels)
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

    BATON_FN Vec3 to_view(Vec3 world) const { return (view * Vec4{world, 1}).xyz(); }
    BATON_FN Vec3 direction_to_view(Vec3 world) const {
        return normalize((view * Vec4{world, 0}).xyz());
    }

    BATON_FN float w(float z) const { return w_of_z.x * z + w_of_z.y; }
    /// Window depth, as in GL's depth buffer.
    BATON_FN float depth(float z) const { return (depth_of_z.x * z + depth_of_z.y) / w(z); }
    /// Whether z lies between the near and far planes. False for NaN.
    BATON_FN bool in_depth_range(float z) const {
        const float times_w = depth_of_z.x * z + depth_of_z.y;
        return times_w > 0 && times_w < w(z);
    }
    BATON_FN Vec2 to_pixel(Vec3 p) const {
        return (scale * p.xy() + shift * p.z + offset) * (1 / w(p.z)) + 0.5f * Vec2(size);
    }
    /// How x and y grow with z along the ray through a pixel.
    BATON_FN Vec2 slope(Vec2 at) const { return at * slope_step + slope_origin; }

    BATON_FN PixelBox pixel_box(Vec2 centre, Vec2 half_size) const {
        return PixelBox::around(centre, half_size, size);
    }
};

} // namespace baton::detail
