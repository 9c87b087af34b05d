#pragma once

#include <baton/kernel.hpp>

namespace lessons {
using namespace baton;

// Lattice Boltzmann. Each cell holds how much fluid moves in each of nine directions; k is 0 to 8.
BATON_FN IVec2 lattice_step(int k) {
    return {k % 3 - 1, k / 3 - 1};
}

BATON_FN float equilibrium(int k, float density, Vec2 velocity) {
    const float weight = (k % 3 == 1 ? 4.0f : 1.0f) * (k / 3 == 1 ? 4.0f : 1.0f) / 36;
    const float along = 3 * dot(Vec2(lattice_step(k)), velocity);
    return weight * density * (1 + along + along * along / 2 - 1.5f * dot(velocity, velocity));
}

// Gathers what streams in from the neighbours, and relaxes it toward equilibrium.
BATON_KERNEL(step_flow, Index2 at, Span3<const float> from, Span3<float> to, Span2<Vec2> velocities,
             Vec2 post, bool starts) {
    const float radius = float(at.height) / 14, relaxation = 1 / (0.5f + radius / 300);
    float amounts[9], density = 0;
    Vec2 velocity{};
    for (int k = 0; k < 9; ++k) {
        const IVec2 source = min(max(IVec2(at) - lattice_step(k), IVec2(0)), at.size() - 1);
        density += amounts[k] = from[{source, k}];
        velocity += amounts[k] * Vec2(lattice_step(k));
    }
    const bool on_edge =
        starts || at.x == 0 || at.y == 0 || at.x + 1 == at.width || at.y + 1 == at.height;
    const bool in_post = length(Vec2(IVec2(at)) + 0.5f - post) < radius;
    velocity = in_post ? Vec2{} : on_edge ? Vec2{0.1f, starts ? 0.03f : 0} : velocity / density;
    for (int k = 0; k < 9; ++k)
        to[{at, k}] = on_edge || in_post
                          ? equilibrium(k, 1, velocity)
                          : mix(amounts[k], equilibrium(k, density, velocity), relaxation);
    velocities[at] = velocity;
}

BATON_KERNEL(measure_flow, Index2 at, Span2<const Vec2> velocities, Span2<float> speeds,
             Span2<float> curls) {
    const auto near = [&](int x, int y) {
        return velocities[min(max(IVec2(at) + IVec2{x, y}, IVec2(0)), at.size() - 1)];
    };
    speeds[at] = 10 * length(near(0, 0));
    curls[at] =
        (near(1, 0).y - near(-1, 0).y - near(0, 1).x + near(0, -1).x) * float(at.height) / 1.4f;
}

// Each thread follows the flow from the left edge, and writes one row: a polyline, in cells.
BATON_KERNEL(trace_streamline, Index row, Span2<const Vec2> velocities, Span2<Vec2> lines) {
    const Vec2 size(velocities.size());
    Vec2 place{0, size.y * (float(row) + 0.5f) / float(lines.size().y)};
    for (int i = 0; i < lines.size().x; ++i) {
        // Where the fluid stands still, the place becomes NaN, and is not drawn.
        lines[{i, int(row)}] = place;
        const IVec2 cell{int(clamp(place.x, 0, size.x - 1)), int(clamp(place.y, 0, size.y - 1))};
        place += normalize(velocities[cell]);
    }
}

} // namespace lessons
