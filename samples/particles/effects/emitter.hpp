// The settings of an effect, as both the host and the kernels read them. Times are in seconds.
#pragma once

#include <baton/kernel/vector.hpp>

namespace particles {

using baton::Index, baton::Uint32, baton::Uint64, baton::Vec3, baton::Vec4;

struct Emitter {
    Vec3 position{0, -1, 0};
    float radius = 0.02f; ///< Particles start anywhere in a ball of this size.
    Vec3 velocity{0, 1, 0};
    float spread = 0.1f;                        ///< The largest random velocity that is added.
    float share = 1;                            ///< Its weight in the division of births.
    float lifetime = 3;                         ///< The longest; the shortest is half of it.
    float birth_size = 0.01f, end_size = 0.01f; ///< Radii.
    /// Linear colour and opacity at birth, after each third of a life, and at its end.
    Vec4 colours[4]{{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 0}};

    bool operator==(const Emitter&) const = default;
};

/// Pulls particles toward a point, and swirls them around it.
struct Attractor {
    Vec3 position{};
    float strength = 0; ///< The acceleration nearby; 10 is strong, and less than 0 repels.
};

/// What moves the particles. The floor is at y = -1.
struct Flow {
    Vec3 gravity{};       ///< Upward for smoke.
    float drag = 1;       ///< How quickly particles take up the air's velocity, per second.
    float turbulence = 0; ///< The typical speed of the air, which is curl noise.
    float eddy_size = 0.5f;
    float bounce = 0.3f; ///< The fraction of its speed that a particle keeps at the floor.
    Attractor attractor;
};

} // namespace particles
