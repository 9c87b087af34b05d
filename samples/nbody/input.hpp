// Where the bodies come from: a file, or a scene.
#pragma once

#include "simulation.hpp"

#include <baton/app/sample.hpp>

namespace nbody {

/// Declares the parameters that choose the bodies, and returns the bodies. Throws `bad_input` if
/// they would not fit in memory at this precision.
Bodies choose_bodies(baton::Setup& setup, Precision precision);

} // namespace nbody
