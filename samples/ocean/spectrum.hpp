// The waves that a steady wind raises on deep water. Units are metres, seconds and radians.
#pragma once

#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

inline constexpr float gravity = 9.81f;

struct Wind {
    float speed = 12;
    float heading = 0; ///< Where it blows to, from +x toward +z.

    bool operator==(const Wind&) const = default;
};

/// The wavelengths that a tile carries, so that several tiles can share one spectrum.
struct Band {
    float shortest = 0, longest = 1e9f;
};

/// Height variance for each unit area of wave vectors: Pierson and Moskowitz's fully developed sea,
/// spread about the wind as the eighth power of the cosine of half the angle.
BATON_FN float spectrum(Vec2 k, Wind wind) {
    constexpr float alpha = 0.0081f, beta = 0.74f, spread_integral = 2 * pi * 35 / 128;
    const float k2 = dot(k, k), k_wind = gravity / (wind.speed * wind.speed);
    const float alignment =
        0.5f + 0.5f * dot(normalize(k), Vec2{cosf(wind.heading), sinf(wind.heading)});
    const float spread = alignment * alignment * alignment * alignment / spread_integral;
    return alpha / (2 * k2 * k2) * expf(-beta * k_wind * k_wind / k2) * spread;
}

/// Four standard deviations of that sea's height. Crests all but never rise further.
BATON_FN float significant_height(Wind wind) {
    return 0.2092f * wind.speed * wind.speed / gravity;
}

} // namespace ocean
