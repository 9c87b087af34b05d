// The size, speed and lie of a system, from which follow units, defaults and the first view.
#pragma once

#include "bodies.hpp"

namespace nbody {

/// Medians where it can, so that a few far bodies change nothing. Takes linear time.
struct Survey {
    explicit Survey(const Bodies& bodies);

    /// False if dark matter is nearly all there is, and so has to be drawn as stars.
    bool hides_dark_matter;
    DVec3 centre;
    double radius;       ///< Holds half of the bodies that are drawn bright. Never 0.
    double outer_radius; ///< Holds most of them. Never 0.
    double speed;        ///< Of the bodies, or of orbits at `radius` if that is more. Never 0.
    DVec3 spin_axis;     ///< z if it hardly turns.

    // What to use when the user does not say.
    double softening, dt;
};

} // namespace nbody
