// Projects a sprite or a puff of smoke to a disc on screen.
#pragma once

#include <kernels/draw/particles/camera_transform.hpp>

namespace baton::detail {

/// A soft disc that faces the camera, in pixels, as billboard.vert takes it.
struct Billboard {
    Vec4 disc;  ///< Its centre, its depth and its radius, which is 0 if it is culled.
    Vec4 light; ///< At the centre, with the opacity in w.

    /// A disc below this radius would flicker as it moves, so it grows and dims instead.
    static constexpr float min_radius = 1.5f;
    /// Some drivers draw no larger points.
    static constexpr float max_radius = 120;
};

/// `sphere` is a centre and a radius in world space.
BATON_FN Billboard project_billboard(const CameraTransform& camera, Vec4 sphere, Vec4 light) {
    const Vec3 centre = camera.to_view(sphere.xyz());
    const float radius = sphere.w * camera.scale.y / camera.w(centre.z);
    if (!camera.in_depth_range(centre.z) || !(radius > 0)) return {};
    const float drawn_radius = clamp(radius, Billboard::min_radius, Billboard::max_radius);
    const float radius_ratio = min(radius / drawn_radius, 1.0f);
    return {{{camera.to_pixel(centre), camera.depth(centre.z)}, drawn_radius},
            light * (radius_ratio * radius_ratio)};
}

} // namespace baton::detail
