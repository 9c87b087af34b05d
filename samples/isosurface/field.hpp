// What the kernels and the host share.
#pragma once

#include <baton/kernel.hpp>

namespace isosurface {

using namespace baton;

/// Where a field lies, and which of it is solid: the values above the level. All around it is 0,
/// so a solid that reaches its sides is closed there.
struct Solid {
    Vec3 half_size{1, 1, 1};
    float level = 0.5f; ///< Not negative.

    /// From the scene to a texture's coordinates.
    BATON_FN Vec3 in_texture(Vec3 place) const { return 0.5f * place / half_size + 0.5f; }
};

struct Vertex {
    Vec3 position, normal;
};

/// How much surface there is. It stays on the device unless asked for.
struct Tally {
    Uint32 vertices;  ///< Even those for which there was no room.
    Uint32 triangles; ///< Those that were made.
};

inline constexpr Sampling zero_outside{.address = TextureAddress::border};

} // namespace isosurface
