#pragma once

#include <baton/kernel.hpp>

namespace baton::tools {

/// Rotates each point in small steps. It is a dummy load, whose duration `steps` sets.
BATON_KERNEL(turn_points, Index i, Span<Vec4> points, int steps) {
    Vec2 p{0.5f, float(i) / float(2 * points.size())};
    for (int step = 0; step < steps; ++step) {
        p.x -= 0.01f * p.y;
        p.y += 0.01f * p.x;
    }
    points[i] = {p.x, p.y, 0, 1};
}

} // namespace baton::tools
