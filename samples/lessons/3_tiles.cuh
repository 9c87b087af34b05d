#pragma once

#include <baton/kernel.hpp>

namespace lessons {
using namespace baton;

// A body is a position, with its mass in w. The softening keeps close passes gentle.
BATON_FN Vec3 attraction(Vec4 on, Vec4 from) {
    const Vec3 offset = from.xyz() - on.xyz();
    const float inverse = inverse_sqrt(dot(offset, offset) + 0.001f);
    return offset * (from.w * inverse * inverse * inverse);
}

// The plain way, for either processor: each body reads all the others from memory.
BATON_KERNEL(pull_plain, Index i, Span<const Vec4> bodies, Span<Vec3> velocities, float dt) {
    Vec3 sum{};
    for (const Vec4 other : bodies) sum += attraction(bodies[i], other);
    velocities[i] += sum * dt;
}

// Its twin is an ordinary __global__ function, in 3_tiles.cu.
BATON_CUDA_KERNEL(pull_tiled, Span<const Vec4> bodies, Span<Vec3> velocities, float dt);

BATON_KERNEL(move_bodies, Index i, Span<Vec4> bodies, Span<const Vec3> velocities,
             Span<float> speeds, float dt) {
    bodies[i] += Vec4{velocities[i] * dt, 0};
    speeds[i] = length(velocities[i]);
}

// Body 0 is a heavy centre, and the rest circle it in a disc with two arms.
BATON_KERNEL(start_disc, Index i, Span<Vec4> bodies, Span<Vec3> velocities, Uint64 seed) {
    Random random{seed, i};
    const float share = random.uniform(), radius = 0.1f + 1.1f * share;
    const float angle = pi * float(i % 2) + 5 * radius + 0.6f * random.normal();
    const Vec3 out{cosf(angle), 0.015f * random.normal(), sinf(angle)};
    bodies[i] = i == 0 ? Vec4{0, 0, 0, 1} : Vec4{out * radius, 0.15f / float(bodies.size())};
    velocities[i] = i == 0 ? Vec3{} : Vec3{out.z, 0, -out.x} * sqrtf((1 + 0.15f * share) / radius);
}

} // namespace lessons
