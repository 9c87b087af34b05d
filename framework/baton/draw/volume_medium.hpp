// A volume's optical properties, for kernels and the host.
#pragma once

#include <baton/kernel.hpp>

namespace baton {

/// A box, and how its contents absorb and emit light.
struct VolumeMedium {
    Vec3 half_size{1, 1, 1};
    float density = 1; ///< Extinction for each unit of length, where the opacity is 1.
    float glow = 0;    ///< How brightly the highest values shine by themselves.
    float step = 1.0f / 128;
    Vec3 sun{-0.48f, 0.8f, 0.36f}; ///< A unit vector toward the sun.
    Vec3 sunlight{2.3f, 2.1f, 1.8f}, skylight{0.07f, 0.09f, 0.14f};
    Vec3 centre{};
};

} // namespace baton
