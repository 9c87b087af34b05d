#pragma once

#include <baton/kernel.hpp>

namespace baton::tools {

/// Turns each point round a circle in small steps, which takes as long as the caller likes.
BATON_KERNEL(turn_points, Index i, Span<Vec4> points, int steps) {
    Vec2 p{0.5f, float(i) / float(2 * points.size())};
    for (int step = 0; step < steps; ++step) {
        p.x -= 0.01f * p.y;
        p.y += 0.01f * p.x;
    }
    points[i] = {p.x, p.y, 0, 1};
}

} // namespace baton::tools
