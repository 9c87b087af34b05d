// Statistics of a set of bodies: its centre, size, speed and axis of rotation. The simulation's
// units, the default parameters and the first view are derived from them.
#pragma once

#include "bodies.hpp"

namespace nbody {

/// Uses medians where it can, so that a few outliers change nothing. Takes linear time.
struct Statistics {
    explicit Statistics(const Bodies& bodies);

    /// Whether dark matter is drawn faintly and left out of the statistics. False if it is nearly
    /// all there is, and so has to be drawn as stars.
    bool hides_dark_matter;
    DVec3 centre;
    double radius;       ///< Contains half of the visible bodies. Never 0.
    double outer_radius; ///< Contains most of them. Never 0.
    double speed;        ///< The median, or the orbital speed at `radius` if higher. Never 0.
    DVec3 spin_axis;     ///< The z axis if the system hardly rotates.

    // The defaults of --softening and --dt.
    double softening, dt;
};

} // namespace nbody
