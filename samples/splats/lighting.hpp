// Bakes light into splats, as a capture has it.
#pragma once

#include <baton/draw/splat_scene.hpp>

namespace splats {

/// A flat patch of a surface, not yet lit.
struct Surfel {
    baton::Vec3 position, normal, along; ///< `along` lies in the patch.
    float length, width;                 ///< Standard deviations.
    baton::Vec3 colour;                  ///< Linear.
    float translucency = 0;              ///< The share of light that passes through.
    float opacity = 1;
};

/// Sun and sky, with soft shadows. All of it must lie within 2 of the origin.
baton::SplatScene light_surfels(const std::vector<Surfel>& surfels);

} // namespace splats
