#pragma once

#include <baton/draw/lighting.hpp>
#include <baton/draw/painter.hpp>

namespace baton {

struct FloorStyle {
    Vec3 colour{0.075f, 0.08f, 0.095f};
    /// What it fades into at its rim: the scene's background.
    Vec3 background{0.004f, 0.005f, 0.009f};
    float radius = 4;
    float tile = 0.25f; ///< The spacing of the grid lines under the bounds; 0 for none.
    /// True says that it is the first thing drawn, and that nothing is under it. It then needs no
    /// depth, and so no rasteriser, which is slow on a data-centre GPU.
    bool is_backdrop = false;
};

/// The fractions of sunlight and skylight that reach part of a floor.
struct FloorShadows {
    Sampled light;
    Vec4 region; ///< The least x and z, then the width and depth.
};

/// Draws a lit disc, which fades at its rim, on the plane under `bounds`. It is not seen from
/// below. The renderers of spheres and smoke draw it for you, with their shadows on it.
void draw_floor(Painter& painter, const Viewpoint& viewpoint, const Bounds& bounds = {},
                const FloorStyle& style = {}, const Lighting& lighting = {},
                const std::optional<FloorShadows>& shadows = {});

} // namespace baton
