// The built-in initial conditions.
#pragma once

#include "bodies.hpp"

#include <string>

namespace nbody {

/// The default comes first.
std::vector<std::string> scene_names();

/// Bodies of total mass 1 with their centre of mass at rest. Galaxies lie near the xy plane.
/// Above `most_at_once`, it is several thinner copies of the scene, which are made in parallel.
Bodies make_scene(std::string_view name, Index count, baton::Uint64 seed,
                  Index most_at_once = ~Index{0});

} // namespace nbody
