#pragma once
#include <baton/kernel.hpp>

// Starts each point somewhere in a ball.
BATON_KERNEL(scatter, baton::Index i, baton::Span<baton::Vec3> points, baton::Vec3 centre,
             float radius, baton::Uint64 seed) {
    baton::Random random{seed, baton::Uint64(i)};
    const float distance = radius * cbrtf(random.uniform());
    points[i] = centre + distance * random.direction();
}

// Carries each point along Thomas's attractor.
BATON_KERNEL(carry, baton::Index i, baton::Span<baton::Vec3> points, float drag, float seconds) {
    const baton::Vec3 p = points[i];
    const baton::Vec3 push{sinf(5 * p.y), sinf(5 * p.z), sinf(5 * p.x)};
    points[i] = p + seconds * (push - 5 * drag * p);
}
