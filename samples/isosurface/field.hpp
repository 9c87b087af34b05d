// What the kernels and the host share.
#pragma once

#include <baton/kernel.hpp>

namespace isosurface {

using namespace baton;

/// The field's box and its iso-level. Values above the level are solid. The field is 0 outside the
/// box, so a surface that reaches a side is closed there.
struct Solid {
    Vec3 half_size{1, 1, 1};
    float level = 0.5f; ///< Not negative.

    /// Converts a world position to texture coordinates.
    BATON_FN Vec3 to_texture(Vec3 position) const { return 0.5f * position / half_size + 0.5f; }
};

struct Vertex {
    Vec3 position, normal;
};

/// The size of the mesh. It stays on the device unless it is read back.
struct Tally {
    Uint32 vertices;  ///< Needed, including those that did not fit in the buffers.
    Uint32 triangles; ///< Actually written.
};

inline constexpr Sampling zero_outside{.address = TextureAddress::border};

} // namespace isosurface
