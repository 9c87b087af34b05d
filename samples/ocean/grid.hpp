// A projected grid: the mesh is laid out on the screen and projected onto the sea, so that its
// detail goes where the camera looks.
#pragma once

#include <baton/draw/rays.hpp>
#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

/// A point on the screen is given as the slope of its view ray.
struct ProjectedGrid {
    Rays rays;
    float margin; ///< How far the grid runs past the screen, since waves pull its edges in.

    /// `uv` runs from 0 to 1 across the grid, whose rows are a little denser toward the far edge.
    BATON_FN Vec2 slope(Vec2 uv) const {
        const Vec2 corner = rays.corner + margin;
        const float top = min(corner.y, horizon() - 1e-4f), down = 1 - uv.y;
        return {corner.x * (2 * uv.x - 1), mix(top, -corner.y, down * (0.6f + 0.4f * down))};
    }
    BATON_FN float horizon() const { return -rays.ahead.y / rays.up.y; }

    /// Where a point of the grid lies on the water at rest, as x and z.
    BATON_FN Vec2 rest_position(Vec2 uv) const {
        const Vec3 toward = rays.at_slope(slope(uv));
        const Vec3 hit = rays.eye - toward * (rays.eye.y / toward.y);
        return {hit.x, hit.z};
    }

    /// Scales a vertex's displacement. It falls to 0 at the rim, so that no gap opens at the edges.
    BATON_FN float edge_fade(Vec2 uv) const {
        const Vec2 inside = rays.corner + margin - abs(slope(uv));
        return smoothstep(0, 0.6f * margin, min(inside.x, inside.y));
    }
};

} // namespace ocean
