#pragma once
#include <baton/kernel.hpp>

// Called once for each point, on the GPU or on CPU threads.
BATON_KERNEL(ripple, baton::Index2 at, baton::Span2<baton::Vec4> points, float time) {
    const baton::Vec2 p = at.centred();
    const float r = length(p);
    points[at] = {p.x, 0.2f * sinf(11 * r - time) / (1 + 2 * r * r), p.y, 1};
}
