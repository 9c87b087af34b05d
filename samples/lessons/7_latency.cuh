#pragma once

#include <baton/kernel.hpp>

namespace lessons {
using namespace baton;

// Each point starts afresh, and falls onto Thomas's attractor. The kernel never reads what it wrote
// before, which is what lets it work on the next buffer while GL draws the last.
BATON_KERNEL(trace_attractor, Index i, Span<Vec4> points, float time) {
    Random random{7, i};
    Vec3 p = 3 * random.direction();
    const float steps = 70 + 40 * fract(random.uniform() + 0.03f * time);
    for (int step = 0; step <= int(steps); ++step)
        p += 0.25f * min(steps - float(step), 1) * (sin(Vec3{p.y, p.z, p.x}) - 0.21f * p);
    points[i] = {0.2f * p, 1};
}

} // namespace lessons
