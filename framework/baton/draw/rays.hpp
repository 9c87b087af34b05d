// From pixels into the scene, for kernels that cast rays.
#pragma once

#include <baton/kernel/vector.hpp>

namespace baton {

/// The rays of a perspective view. A slope is a point on the plane one unit ahead of the eye.
struct Rays {
    Vec3 eye;
    Vec3 right, up, ahead; ///< Unit vectors.
    Vec2 corner;           ///< The slope of the picture's top right corner.

    // Each gives a direction that reaches one unit ahead, and so is not of unit length.
    BATON_FN Vec3 at_slope(Vec2 slope) const { return ahead + slope.x * right + slope.y * up; }
    /// `place` runs from -1 to 1 across the picture, as `Index2::centred` does.
    BATON_FN Vec3 through(Vec2 place) const { return at_slope(place * corner); }
};

} // namespace baton
