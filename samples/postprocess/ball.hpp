#pragma once

#include <baton/kernel/vector.hpp>

namespace postprocess {

struct Ball {
    baton::Vec4 sphere;   ///< The centre, with the radius in w.
    baton::Vec4 material; ///< RGB. w runs from 0 (lacquer) to 1 (metal), or is negative for a lamp.
};

/// The side of the square of floor, about the origin, that gets shadows and lamplight.
inline constexpr float floor_side = 22;

} // namespace postprocess
