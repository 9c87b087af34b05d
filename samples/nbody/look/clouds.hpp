// Where a galaxy's disc has its dust and its young clusters.
#pragma once

#include <nbody/look/role.hpp>

#include <baton/kernel/vector.hpp>

namespace nbody {

/// For a body at radius `r` and `angle`, which is `from_arm` radians ahead of a spiral arm.
/// `height` and `peculiar`, its velocity apart from the rotation, are in standard deviations.
Role role_in_disc(float r, float from_arm, float angle, float height, baton::DVec3 peculiar);

} // namespace nbody
