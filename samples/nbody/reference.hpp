// Gravity as the textbook writes it, for tests and benchmarks to check against.
#pragma once

#include "bodies.hpp"

namespace nbody {

/// The RMS error of `accelerations` over their true RMS size, on up to `most` evenly spread bodies.
double force_error(const Bodies& bodies, double softening, const std::vector<DVec3>& accelerations,
                   Index most = ~Index{0});

double total_energy(const Bodies& bodies, double softening);

} // namespace nbody
