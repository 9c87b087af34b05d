// The volume's optical properties, for kernels and the host.
#pragma once

#include <baton/kernel.hpp>

namespace volume {

using baton::Vec3;
using baton::Vec4;

using Voxel = baton::Unorm16;

/// A box centred on the origin, and how its contents absorb and emit light.
struct Medium {
    Vec3 half_size{1, 1, 1};
    float density = 1; ///< Extinction for each unit of length, where the opacity is 1.
    float glow = 0;    ///< How brightly the highest values shine by themselves.
    float step = 1.0f / 128;
    Vec3 sun{-0.48f, 0.8f, 0.36f}; ///< A unit vector toward the sun.
};

} // namespace volume
