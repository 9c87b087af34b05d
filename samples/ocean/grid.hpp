// The mesh is a grid on the screen, cast onto the sea, so that its detail goes where the eye looks.
#pragma once

#include <baton/draw/rays.hpp>
#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

/// Places on the screen are the slopes of their rays.
struct Grid {
    Rays rays;
    float margin; ///< How far the grid runs past the screen, since waves pull its edges in.

    /// `uv` runs from 0 to 1 across the grid, whose rows crowd a little toward the far edge.
    BATON_FN Vec2 slope(Vec2 uv) const {
        const Vec2 corner = rays.corner + margin;
        const float top = min(corner.y, horizon() - 1e-4f), down = 1 - uv.y;
        return {corner.x * (2 * uv.x - 1), mix(top, -corner.y, down * (0.6f + 0.4f * down))};
    }
    BATON_FN float horizon() const { return -rays.ahead.y / rays.up.y; }

    /// Where a point of the grid lies on the water at rest, as x and z.
    BATON_FN Vec2 place(Vec2 uv) const {
        const Vec3 toward = rays.at_slope(slope(uv));
        const Vec3 hit = rays.eye - toward * (rays.eye.y / toward.y);
        return {hit.x, hit.z};
    }

    /// The share of their shift that points get. At 0 on the rim, no gap can open at the edges.
    BATON_FN float freedom(Vec2 uv) const {
        const Vec2 inside = rays.corner + margin - abs(slope(uv));
        return smoothstep(0, 0.6f * margin, min(inside.x, inside.y));
    }
};

} // namespace ocean
