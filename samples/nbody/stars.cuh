// Gives each star its size in pixels and its light, for one view.
#pragma once

#include <baton/kernel.hpp>

namespace nbody {

using baton::Index, baton::Span, baton::Vec3, baton::Vec4;

struct Sky {
    Vec4 to_distance; ///< The row of the view that gives a place's distance ahead.
    float focal_pixels, most_pixels;
    /// Of a star of mean luminosity.
    float diameter, flux, brightest;
    bool by_speed;
};

/// `traits` has youth, gas, dark, and rank in luminosity.
BATON_FN Vec3 colour_of_kind(Index i, Vec4 traits) {
    using baton::mix, baton::smoothstep;
    Vec3 star = mix(Vec3{1, 0.56f, 0.24f}, {0.95f, 0.8f, 0.72f}, smoothstep(0, 0.45f, traits.x));
    star = mix(star, {0.24f, 0.46f, 1.25f}, smoothstep(0.3f, 0.85f, traits.x));
    // Among young stars, the odd glowing nebula.
    if (traits.x > 0.6f && i % 23 == 0) star = {1.5f, 0.3f, 0.6f};
    const Vec3 gas = mix(Vec3{1.2f, 0.35f, 0.4f}, {0.2f, 0.7f, 0.9f}, traits.x);
    return mix(mix(star, gas, traits.y), {0.05f, 0.025f, 0.13f}, traits.z);
}

BATON_FN Vec3 colour_of_speed(float speed, Vec4 traits) {
    using baton::mix, baton::smoothstep;
    Vec3 colour = mix(Vec3{1.1f, 0.16f, 0.08f}, {1, 0.62f, 0.25f}, smoothstep(0.2f, 0.8f, speed));
    colour = mix(colour, {0.25f, 0.55f, 1.3f}, smoothstep(0.8f, 1.5f, speed));
    return colour * mix(1.0f, 0.1f, traits.z);
}

/// `places` have the speed over the usual speed in w.
BATON_KERNEL(shine_stars, Index i, Span<const Vec4> places, Span<const baton::Rgba8> all_traits,
             Sky sky, Span<Vec4> sprites, Span<Vec4> colours) {
    const Vec4 place = places[i], traits(all_traits[i]);
    const float pixels_per_unit = sky.focal_pixels / dot(sky.to_distance, Vec4{place.xyz(), 1});

    // Most stars are faint and a few stand out, as in a photograph. The mean is near 1.
    const float luminosity = 0.5f + 0.9f * powf(traits.w, 4) + 14 * powf(traits.w, 48);
    // A sprite below three pixels would flicker, so it grows and dims instead.
    const float pixels =
        baton::clamp(sky.diameter * powf(luminosity, 0.2f) * pixels_per_unit, 3, sky.most_pixels);
    constexpr float mean_over_square = 0.13f; // Of a sprite whose centre is 1.
    const float zoom = pixels_per_unit / pixels;
    const float peak = baton::min(sky.flux * zoom * zoom / mean_over_square, sky.brightest);
    sprites[i] = {place.xyz(), pixels / 2};
    colours[i] = {sky.by_speed ? colour_of_speed(place.w, traits) : colour_of_kind(i, traits),
                  peak * luminosity};
}

} // namespace nbody
