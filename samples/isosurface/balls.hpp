#pragma once

#include "field.hpp"

namespace isosurface {

/// Metaballs: each adds 1 to the field at its centre, falling smoothly to 0 at its radius.
struct Balls {
    static constexpr int count = 14;

    Vec4 spheres[count]; ///< Centres, with 1 / radius^2 in w.

    BATON_FN float contribution(int i, Vec3 position) const {
        const Vec3 offset = position - spheres[i].xyz();
        const float falloff = max(1 - dot(offset, offset) * spheres[i].w, 0.0f);
        return falloff * falloff * falloff;
    }
};

/// The balls at a given time. They wander through the box from -1 to 1.
Balls balls_at(float time, Uint64 seed);

} // namespace isosurface
