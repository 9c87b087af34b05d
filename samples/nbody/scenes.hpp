// The built-in initial conditions.
#pragma once

#include "bodies.hpp"

#include <string>

namespace nbody {

/// The default comes first.
std::vector<std::string> scene_names();

/// Bodies of total mass 1 with their centre of mass at rest. Galaxies lie near the xy plane.
Bodies make_scene(std::string_view name, Index count, baton::Uint64 seed);

} // namespace nbody
