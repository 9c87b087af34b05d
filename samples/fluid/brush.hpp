// The brushes that stir the fluid. The domain is the unit square, and wraps at its edges.
#pragma once

#include <baton/kernel.hpp>

namespace fluid {

/// A soft line segment, which blends the fluid under it toward its own velocity and colour.
struct Brush {
    baton::Vec2 from, to;
    baton::Vec2 velocity;
    baton::Vec3 colour;
    float radius;
    float push, ink; ///< The rates, per second, at which it blends velocity and colour.

    /// 1 on the stroke, falling to 0 at a distance of `radius`.
    BATON_FN float weight(baton::Vec2 position) const {
        const baton::Vec2 half = 0.5f * (to - from);
        // Early out: most rows are far from the stroke.
        const float dy = fabsf(position.y - from.y - half.y);
        if (baton::min(dy, fabsf(1 - dy)) > fabsf(half.y) + radius) return 0;

        const baton::Vec2 offset = fract(position - from - half + 0.5f) - 0.5f;
        const float along = baton::clamp(dot(offset, half) / (dot(half, half) + 1e-12f), -1, 1);
        const baton::Vec2 from_stroke = (offset - along * half) / radius;
        const float inside = baton::max(1 - dot(from_stroke, from_stroke), 0);
        return inside * inside;
    }
};

struct Brushes {
    static constexpr int max_count = 6;

    Brush all[max_count];
    int count;

    /// Calls `visit(brush, weight)` for each brush that covers the position. The loop has a fixed
    /// length, so that a GPU unrolls it and leaves the brushes in its constant memory.
    template <class Visit> BATON_FN void for_each_at(baton::Vec2 position, Visit visit) const {
        for (int i = 0; i < max_count; ++i)
            if (const float weight = i < count ? all[i].weight(position) : 0; weight > 0)
                visit(all[i], weight);
    }
};

} // namespace fluid
