// Seeded random numbers that need no stored state.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton {

/// A stream of random numbers. One seed and stream give the same bits on every back end, so each
/// element can make its own: `Random random{seed, i};`.
class Random {
public:
    BATON_FN constexpr explicit Random(Uint64 seed, Uint64 stream = 0)
        : state_(scramble(scramble(seed + step) + stream)) {}

    BATON_FN constexpr Uint64 bits() { return scramble(state_ += step); }

    /// From 0 up to, but never, 1.
    BATON_FN constexpr float uniform() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }
    BATON_FN constexpr float uniform(float low, float high) { return mix(low, high, uniform()); }

    /// Mean 0, standard deviation 1.
    BATON_FN float normal() {
        const float radius = sqrtf(-2 * logf(1 - uniform()));
        return radius * cosf(2 * pi * uniform());
    }

    /// A unit vector, all directions equally likely.
    BATON_FN Vec3 direction() {
        const float z = uniform(-1, 1), angle = 2 * pi * uniform();
        return {sqrtf(1 - z * z) * Vec2{cosf(angle), sinf(angle)}, z};
    }

private:
    // The constants are those of SplitMix64 (Steele, Lea and Flood, 2014).
    static constexpr Uint64 step = 0x9e3779b97f4a7c15;

    BATON_FN static constexpr Uint64 scramble(Uint64 value) {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    Uint64 state_;
};

} // namespace baton
