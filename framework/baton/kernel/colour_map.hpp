// Colour maps, for kernels and host code. In GLSL, `#include <baton/colour_map.glsl>` has the same.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton {

enum class ColourMap {
    aurora,  ///< Deep violet through teal to yellow.
    ember,   ///< Black through crimson to pale gold.
    glacier, ///< Night blue to white.
    balance, ///< Blue, white and red, for signed values. Its automatic range is symmetric about 0.
    cycle,   ///< Ends where it starts, for angles.
    grey,
    viridis,  ///< By van der Walt, Smith and Firing.
    magma,    ///< By van der Walt and Smith.
    turbo,    ///< Mikhailov's rainbow. It shows fine detail, but is lightest in the middle.
    coolwarm, ///< Moreland's, for signed values. Its automatic range is symmetric too.
};

namespace detail {

constexpr const char* colour_map_names[]{"aurora", "ember",   "glacier", "balance", "cycle",
                                         "grey",   "viridis", "magma",   "turbo",   "coolwarm"};

BATON_FN Vec3 srgb_to_linear(Vec3 srgb) {
    return per_component<float, 3>([&](int i) {
        return srgb[i] <= 0.04045f ? srgb[i] / 12.92f : powf((srgb[i] + 0.055f) / 1.055f, 2.4f);
    });
}

BATON_FN Vec3 linear_to_srgb(Vec3 light) {
    return per_component<float, 3>([&](int i) {
        return light[i] <= 0.0031308f ? 12.92f * light[i]
                                      : 1.055f * powf(light[i], 1 / 2.4f) - 0.055f;
    });
}

/// Baton's own maps, which change evenly in lightness or hue.
BATON_FN Vec3 oklab_map(int map, float position) {
    // Five stops of lightness, chroma and hue in degrees. The paths between them stay within sRGB:
    // a clipped channel would show as a contour that the data does not have.
    static constexpr float stops[6][15]{
        {.24f, .09f, 295, .43f, .105f, 265, .61f, .085f, 205, .78f, .15f, 148, .95f, .16f, 103},
        {.12f, .03f, -70, .35f, .14f, -40, .56f, .19f, 15, .77f, .15f, 62, .98f, .05f, 102},
        {.15f, .04f, 275, .36f, .12f, 267, .58f, .12f, 246, .79f, .09f, 217, .99f, .01f, 200},
        {.36f, .14f, 266, .66f, .12f, 242, .96f, 0, 0, .68f, .15f, 42, .36f, .13f, 18},
        {.90f, .03f, 150, .60f, .12f, 245, .28f, .07f, 320, .60f, .13f, 395, .90f, .03f, 510},
        {0, 0, 0, .25f, 0, 0, .5f, 0, 0, .75f, 0, 0, 1, 0, 0}};
    const int below = baton::min(int(4 * position), 3);
    const float* const stop = &stops[map][3 * below];
    Vec3 a{stop[0], stop[1], stop[2]}, b{stop[3], stop[4], stop[5]};
    if (a.y == 0) a.z = b.z; // Grey has no hue of its own.
    if (b.y == 0) b.z = a.z;
    const Vec3 polar = mix(a, b, 4 * position - float(below));
    const float hue = polar.z * (pi / 180);
    Vec3 cones = polar.x + polar.y * cosf(hue) * Vec3{0.39633778f, -0.10556135f, -0.08948418f} +
                 polar.y * sinf(hue) * Vec3{0.21580376f, -0.06385417f, -1.29148555f};
    cones *= cones * cones;
    return linear_to_srgb(clamp(cones.x * Vec3{4.07674166f, -1.26843800f, -0.00419609f} +
                                    cones.y * Vec3{-3.30771159f, 2.60975740f, -0.70341861f} +
                                    cones.z * Vec3{0.23096993f, -0.34131940f, 1.70761470f},
                                0, 1));
}

/// The published maps, from 33 even samples of each. That is within two 8-bit levels of them.
BATON_FN Vec3 sampled_map(int map, float position) {
    static constexpr Uint32 stops[4][33]{
        {0x440154, 0x470d60, 0x48186a, 0x482374, 0x472d7b, 0x453681, 0x424086, 0x3f4989, 0x3b528b,
         0x375a8d, 0x33638d, 0x2f6a8e, 0x2c728e, 0x297a8e, 0x26818e, 0x23898e, 0x21908c, 0x1f988b,
         0x1f9f88, 0x21a685, 0x28ae80, 0x31b57b, 0x3ebc74, 0x4cc26c, 0x5dc963, 0x6ece58, 0x82d34c,
         0x96d83f, 0xabdc32, 0xc0df24, 0xd5e21a, 0xeae51a, 0xfde725},
        {0x000004, 0x030311, 0x0a0822, 0x130d33, 0x1d1146, 0x28115a, 0x36106a, 0x430f76, 0x50127c,
         0x5d177f, 0x691c81, 0x762181, 0x822681, 0x8f2a81, 0x9c2e7f, 0xa9327d, 0xb63779, 0xc33b75,
         0xcf4170, 0xdb486a, 0xe65163, 0xee5c5e, 0xf5695c, 0xf9785d, 0xfb8761, 0xfd9668, 0xfea571,
         0xfeb47b, 0xfec387, 0xfed194, 0xfde0a2, 0xfceeb0, 0xfcfdbf},
        {0x30123b, 0x392a73, 0x4040a1, 0x4456c7, 0x466be3, 0x467ff6, 0x4293ff, 0x37a7fa, 0x29bbec,
         0x1dcdd8, 0x18dcc3, 0x1ee8b0, 0x31f299, 0x4cf97e, 0x6bfd64, 0x8aff4d, 0xa3fd3c, 0xb8f735,
         0xcced34, 0xdee037, 0xedd03a, 0xf8c03a, 0xfdae35, 0xfe982c, 0xfb8022, 0xf56817, 0xec520f,
         0xe04009, 0xd23105, 0xc02302, 0xac1701, 0x950d01, 0x7a0403},
        {0x3b4cc0, 0x445acc, 0x4d68d7, 0x5775e1, 0x6282ea, 0x6c8ef1, 0x779af7, 0x82a5fb, 0x8db0fe,
         0x98b9ff, 0xa3c2ff, 0xaec9fd, 0xb8d0f9, 0xc2d5f4, 0xccd9ee, 0xd5dbe6, 0xdddddd, 0xe5d8d1,
         0xecd3c5, 0xf1ccb9, 0xf5c4ad, 0xf7bba0, 0xf7b194, 0xf7a687, 0xf49a7b, 0xf18d6f, 0xec7f63,
         0xe57058, 0xde604d, 0xd55042, 0xcb3e38, 0xc0282f, 0xb40426}};
    const int below = baton::min(int(32 * position), 31);
    const auto colour = [](Uint32 hex) {
        return Vec3{float(hex >> 16), float(hex >> 8 & 255), float(hex & 255)} / 255;
    };
    return mix(colour(stops[map][below]), colour(stops[map][below + 1]),
               32 * position - float(below));
}

} // namespace detail

/// The sRGB colour at a position from 0 to 1. Beyond those it is the end's, and NaN counts as 0.
BATON_FN Vec3 colour_at(ColourMap map, float position) {
    position = clamp(position, 0, 1);
    return map < ColourMap::viridis
               ? detail::oklab_map(int(map), position)
               : detail::sampled_map(int(map) - int(ColourMap::viridis), position);
}

} // namespace baton
