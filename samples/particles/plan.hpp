// The arithmetic that turns options into what the sphere kernels take.
#pragma once

#include "contact.hpp"
#include "placement.hpp"
#include "spheres.hpp"

namespace particles {

/// Throws `bad_usage` if the radius is out of range.
float choose_radius(const SphereOptions& options);
/// Throws `bad_usage`, with the limit, if the box cannot hold them.
Placement plan_placement(const SphereOptions& options);
Grid plan_grid(Index count, float radius);

/// The length of a step, as a share of `physics.time_step`. Throws `bad_usage` for constants that
/// make no sense.
float step_share(SphereScene scene, Index count, float radius, const Physics& physics);
Rules plan_rules(SphereScene scene, Index count, float radius, const Physics& physics);

} // namespace particles
