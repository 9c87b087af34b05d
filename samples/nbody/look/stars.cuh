// Computes each star's sprite for one view: its size in pixels, its colour and its brightness.
#pragma once

#include <nbody/look/role.hpp>

#include <baton/kernel.hpp>

namespace nbody {

using baton::Index, baton::Span, baton::Vec3, baton::Vec4;

/// What stays the same about a body's looks.
struct alignas(4) Traits {
    baton::Unorm8 youth, rank; ///< The rank is in luminosity.
    Role role;
};

struct StarParams {
    Vec4 depth_row; ///< Its dot product with a position is the view-space depth.
    float focal_pixels, max_pixels;
    /// For a star of mean luminosity. `max_peak` limits the value at its centre.
    float diameter, flux, max_peak;
    bool by_speed;
};

BATON_FN Vec3 colour_of_kind(Index i, Traits traits) {
    using baton::mix, baton::smoothstep;
    const auto youth = float(traits.youth);
    if (traits.role == Role::dark) return {0.05f, 0.025f, 0.13f};
    if (traits.role == Role::gas) return mix(Vec3{1.2f, 0.35f, 0.4f}, {0.2f, 0.7f, 0.9f}, youth);
    Vec3 star = mix(Vec3{1, 0.56f, 0.24f}, {0.95f, 0.8f, 0.72f}, smoothstep(0, 0.45f, youth));
    star = mix(star, {0.24f, 0.46f, 1.25f}, smoothstep(0.3f, 0.85f, youth));
    // A few of the young stars are drawn as glowing nebulae.
    if (youth > 0.6f && i % 23 == 0) star = {1.5f, 0.3f, 0.6f};
    return star;
}

BATON_FN Vec3 colour_of_speed(float speed, bool is_dark) {
    using baton::mix, baton::smoothstep;
    Vec3 colour = mix(Vec3{1.1f, 0.16f, 0.08f}, {1, 0.62f, 0.25f}, smoothstep(0.2f, 0.8f, speed));
    colour = mix(colour, {0.25f, 0.55f, 1.3f}, smoothstep(0.8f, 1.5f, speed));
    return is_dark ? 0.1f * colour : colour;
}

/// The w of `positions` is the speed divided by the typical speed.
BATON_KERNEL(shine_stars, Index i, Span<const Vec4> positions, Span<const Traits> all_traits,
             StarParams params, Span<Vec4> sprites, Span<Vec4> colours) {
    // Project the star.
    const Vec4 position = positions[i];
    const Traits traits = all_traits[i];
    const float pixels_per_unit =
        params.focal_pixels / dot(params.depth_row, Vec4{position.xyz(), 1});

    // Most stars are faint and a few stand out, as in a photograph. The mean is near 1.
    const float luminosity =
        0.5f + 0.9f * powf(float(traits.rank), 4) + 14 * powf(float(traits.rank), 48);
    // A sprite below three pixels would flicker, so it grows and dims instead.
    const float pixels = baton::clamp(params.diameter * powf(luminosity, 0.2f) * pixels_per_unit, 3,
                                      params.max_pixels);

    // Spread its flux over the sprite.
    constexpr float sprite_mean = 0.13f; // A sprite's mean value, where its centre is 1.
    const float zoom = pixels_per_unit / pixels;
    const float peak = baton::min(params.flux * zoom * zoom / sprite_mean, params.max_peak);
    sprites[i] = {position.xyz(), pixels / 2};
    colours[i] = {params.by_speed ? colour_of_speed(position.w, traits.role == Role::dark)
                                  : colour_of_kind(i, traits),
                  peak * luminosity};
}

} // namespace nbody
