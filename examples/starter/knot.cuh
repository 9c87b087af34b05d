#pragma once
#include <baton/kernel.hpp>

// Called once for each point, on the GPU or on CPU threads. Each row is one strand of a rope.
BATON_KERNEL(tie, baton::Index2 at, baton::Span2<baton::Vec4> points, int loops, float thickness,
             float time) {
    using namespace baton;
    const float along = 2 * pi * at.uv().x;
    const Vec3 outward{cosf(2 * along), 0, sinf(2 * along)}, up{0, 1, 0};
    const auto ring = [&](float angle) { return cosf(angle) * outward + sinf(angle) * up; };

    const Vec3 core = 0.72f * outward + Vec3{0.3f, 0.14f, 0.3f} * ring(float(loops) * along);
    const Vec3 strand = thickness * ring(2 * pi * at.uv().y + 9 * along + time);
    points[at] = {core + strand, 1};
}
