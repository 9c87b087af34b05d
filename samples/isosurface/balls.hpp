#pragma once

#include "field.hpp"

namespace isosurface {

/// Metaballs: each adds a bump to the field, of height 1 and no width beyond its reach.
struct Balls {
    static constexpr int count = 14;

    Vec4 places[count]; ///< Centres, with 1 / reach^2 in w.

    BATON_FN float bump(int i, Vec3 place) const {
        const Vec3 way = place - places[i].xyz();
        const float near = max(1 - dot(way, way) * places[i].w, 0.0f);
        return near * near * near;
    }
};

/// Where they are at a time. They wander through the box from -1 to 1.
Balls balls_at(float time, Uint64 seed);

} // namespace isosurface
