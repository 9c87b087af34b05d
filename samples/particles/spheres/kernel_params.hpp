// Derives the sphere kernels' parameters from the options: radius, placement, grid and step.
#pragma once

#include "contact.hpp"
#include "placement.hpp"
#include "spheres.hpp"

namespace particles {

/// Throws `bad_usage` if the radius is out of range.
float choose_radius(const SphereOptions& options);
/// Throws `bad_usage`, with the limit, if the box cannot hold them.
Placement make_placement(const SphereOptions& options);
Grid make_grid(Index count, float radius);

/// The length of a step, as a fraction of `physics.time_step`. Throws `bad_usage` for constants
/// that make no sense.
float step_fraction(SphereScene scene, Index count, float radius, const Physics& physics);
StepParams make_step_params(SphereScene scene, Index count, float radius, const Physics& physics);

} // namespace particles
