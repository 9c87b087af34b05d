// What stirs the fluid. Lengths are in sides of its square, which wraps round.
#pragma once

#include <baton/kernel.hpp>

namespace fluid {

/// A soft stroke, which draws the fluid under it toward its own velocity and colour.
struct Brush {
    baton::Vec2 from, to;
    baton::Vec2 velocity;
    baton::Vec3 colour;
    float radius;
    float push, ink; ///< How quickly it does each, per second.

    /// 1 on the stroke, and 0 from `radius` away.
    BATON_FN float weight(baton::Vec2 place) const {
        const baton::Vec2 half = 0.5f * (to - from);
        // Most rows are nowhere near, and this is all that they pay.
        const float rise = fabsf(place.y - from.y - half.y);
        if (baton::min(rise, fabsf(1 - rise)) > fabsf(half.y) + radius) return 0;

        const baton::Vec2 offset = fract(place - from - half + 0.5f) - 0.5f;
        const float along = baton::clamp(dot(offset, half) / (dot(half, half) + 1e-12f), -1, 1);
        const baton::Vec2 away = (offset - along * half) / radius;
        const float inside = baton::max(1 - dot(away, away), 0);
        return inside * inside;
    }
};

struct Brushes {
    static constexpr int most = 6;

    Brush all[most];
    int count;

    /// Calls `touch(brush, weight)` for each that reaches the place. The loop has a fixed length,
    /// so that a GPU unrolls it and leaves the brushes in its constant memory.
    template <class Touch> BATON_FN void over(baton::Vec2 place, Touch touch) const {
        for (int i = 0; i < most; ++i)
            if (const float weight = i < count ? all[i].weight(place) : 0; weight > 0)
                touch(all[i], weight);
    }
};

} // namespace fluid
