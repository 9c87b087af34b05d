// Plain descriptions that renderers share with their kernels.
#pragma once

#include <baton/kernel.hpp>

namespace baton {

/// A distant key light and a sky. y is up, and colours are linear.
struct Lighting {
    Vec3 to_sun{-0.45f, 0.75f, 0.5f}; ///< Of any length.
    Vec3 sun{2.1f, 1.85f, 1.55f};
    Vec3 sky{0.42f, 0.52f, 0.72f};
    Vec3 ground{0.12f, 0.11f, 0.12f}; ///< The ambient light from below.
};

/// An axis-aligned box.
struct Bounds {
    Vec3 low{-1, -1, -1}, high{1, 1, 1};
};

/// A sphere of its own size and colour among the small ones.
struct LargeSphere {
    Vec3 centre{};
    float radius = 0; ///< 0 for none.
    Vec3 colour{0.8f, 0.8f, 0.8f};
};

namespace detail {

/// `Particles` as kernels take them.
struct Cloud {
    const Vec4* positions; ///< Centres, and radii in w.
    const Vec4* colours;   ///< May be null.
    const Uint32* live;    ///< May be null.
    Index count;

    BATON_FN Index live_count() const { return live ? min(Index(*live), count) : count; }
    BATON_FN Cloud first(Index limit) const {
        return {positions, colours, live, min(count, limit)};
    }
};

} // namespace detail
} // namespace baton
