// Statistics of a set of bodies: its centre, size, speed and axis of rotation. The simulation's
// units, the default parameters and the first view are derived from them.
#pragma once

#include "bodies.hpp"

namespace nbody {

enum class Method { direct, tree };

/// The value that this fraction of the others are under, or 0 if there are none.
double quantile(std::vector<double> values, double fraction);

/// Uses medians where it can, so that a few outliers change nothing. Takes linear time.
struct Statistics {
    /// For the tree, whose bodies may be millions, it looks at only some of them.
    explicit Statistics(const Bodies& bodies, Method method = Method::direct);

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
