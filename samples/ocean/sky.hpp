// The light over the sea. The sky is painted once into a panorama, and the sun is added to that.
#pragma once

#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

struct Sun {
    Vec3 direction;
    Vec3 light;   ///< The light on a surface that faces the sun.
    float sunset; ///< From 0 when high to 1 on the horizon.
};

/// `height` is the sun's elevation in radians. It stands a little to the right of -z.
BATON_FN Sun sun_at(float height) {
    const float sunset = expf(-height / 0.22f);
    return {{0.24f * cosf(height), sinf(height), -0.9708f * cosf(height)},
            3.2f * exp(-Vec3{0.3f, 1.1f, 2.5f} * (sunset + 0.04f)),
            sunset};
}

/// The direction of a point in the panorama. Rows are denser toward the horizon, where the view and
/// most reflections fall.
BATON_FN Vec3 direction_of(Vec2 position) {
    const float up = position.y * position.y, horizontal = sqrtf(1 - up * up),
                azimuth = pi * (2 * position.x - 1);
    return {horizontal * sinf(azimuth), up, -horizontal * cosf(azimuth)};
}

/// The panorama must be sampled with `TextureAddress::wrap`.
BATON_FN Vec3 sky_light(Texture<Vec4> panorama, Vec3 direction) {
    const float edge = 0.5f / float(panorama.size().y);
    return panorama
        .sample({0.5f + atan2f(direction.x, -direction.z) / (2 * pi),
                 clamp(sqrtf(max(direction.y, 0)), edge, 1 - edge)})
        .xyz();
}

BATON_FN Vec3 clear_sky(Vec3 direction, const Sun& sun) {
    const float away = 1 - dot(direction, sun.direction), up = direction.y;
    const Vec3 zenith = mix(Vec3{0.05f, 0.17f, 0.52f}, Vec3{0.025f, 0.075f, 0.2f}, sun.sunset);
    const Vec3 pale = mix(Vec3{0.42f, 0.62f, 0.85f}, Vec3{0.2f, 0.33f, 0.5f}, sun.sunset);
    const Vec3 glow = mix(Vec3{0.55f, 0.4f, 0.42f}, Vec3{1.5f, 0.55f, 0.13f}, expf(-3 * away));
    const Vec3 air =
        mix(mix(zenith, pale, expf(-5 * up)), glow, 1.4f * min(sun.sunset, 0.7f) * expf(-11 * up));
    return air + sun.light * (0.05f * expf(-14 * away) + 0.2f * expf(-150 * away) +
                              0.7f * expf(-1500 * away));
}

/// Six octaves of value noise, with a mean of 0.5.
BATON_FN float fractal_noise(Vec2 position, Uint64 seed) {
    float sum = 0.5f, weight = 0.5f;
    for (int octave = 0; octave < 6; ++octave) {
        const Vec2 cell = floor(position), fraction = position - cell,
                   blend = fraction * fraction * (3 - 2 * fraction);
        const auto corner = [&](int x, int y) {
            const Uint64 key = Uint64(Uint32(int(cell.x) + x)) << 32 | Uint32(int(cell.y) + y);
            return Random{seed, key}.uniform() - 0.5f;
        };
        sum += weight * mix(mix(corner(0, 0), corner(1, 0), blend.x),
                            mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
        position =
            Vec2{1.7f * position.x - 1.2f * position.y, 1.2f * position.x + 1.7f * position.y} +
            7.3f;
        weight *= 0.53f;
    }
    return sum;
}

BATON_FN Vec3 cloudy_sky(Vec3 direction, const Sun& sun, Uint64 seed) {
    const Vec3 clear = clear_sky(direction, sun);
    const Vec2 position = Vec2{0.9f * direction.x, 1.2f * direction.z} / (direction.y + 0.09f);
    const float depth = fractal_noise(position, seed), away = 1 - dot(direction, sun.direction);
    // A cloud is bright where it is thin, and where it thins toward the sun.
    const float ahead =
        fractal_noise(position + 0.15f * Vec2{sun.direction.x, sun.direction.z}, seed);
    const float lit = clamp(0.5f + 4 * (depth - ahead) - 2.5f * (depth - 0.56f), 0, 1);
    const Vec3 shade = mix(Vec3{0.36f, 0.42f, 0.55f}, Vec3{0.1f, 0.1f, 0.16f}, sqrtf(sun.sunset));
    const Vec3 cloud = shade + sun.light * (lit * lit * (0.25f + 0.6f * expf(-12 * away)));
    // Clouds thin out overhead, where their reflections would speckle the faces of waves.
    const float cover = smoothstep(0.01f, 0.1f, direction.y) *
                        (0.9f - 0.75f * smoothstep(0.18f, 0.45f, direction.y));
    return mix(clear, cloud, cover * smoothstep(0.52f, 0.68f, depth));
}

} // namespace ocean
