#pragma once

#include <baton/kernel/vector.hpp>

namespace postprocess {

struct Ball {
    baton::Vec4 place; ///< The centre, with the radius in w.
    baton::Vec4 paint; ///< A colour, with w from 0 for lacquer to 1 for metal. Below 0, a lamp.
};

/// The square about the origin on which balls cast shadows, and lamps their light.
inline constexpr float floor_side = 22;

} // namespace postprocess
