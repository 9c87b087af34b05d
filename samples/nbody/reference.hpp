// A plain double-precision sum over all pairs, for tests and benchmarks to check against.
#pragma once

#include "bodies.hpp"

namespace nbody {

/// The RMS error of `accelerations` divided by their true RMS size, over at most `max_samples`
/// evenly spaced bodies.
double force_error(const Bodies& bodies, double softening, const std::vector<DVec3>& accelerations,
                   Index max_samples = ~Index{0});

/// |a - exact| / |exact| for each of those bodies.
std::vector<float> body_errors(const Bodies& bodies, double softening,
                               const std::vector<DVec3>& accelerations, Index max_samples);

double total_energy(const Bodies& bodies, double softening);

} // namespace nbody
