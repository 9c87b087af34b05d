// Where the bodies come from: a file, or a scene.
#pragma once

#include "method.hpp"

namespace nbody {

struct Start {
    Bodies bodies;
    SimulationOptions options;
};

/// Declares the parameters that choose the bodies. Throws `bad_input` if they would not fit in
/// memory.
Start choose_bodies(baton::Setup& setup, const MethodChoice& method);

} // namespace nbody
