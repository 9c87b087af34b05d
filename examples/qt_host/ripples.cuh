#pragma once
#include <baton/kernel.hpp>

// The height of the water in a tank where two sources, `gap` apart, bob in step.
BATON_KERNEL(interfere, baton::Index2 at, baton::Span2<float> heights, float gap, float time) {
    using namespace baton;
    const Vec2 p = at.centred() * Vec2(at.size()) / float(at.height);
    const auto wave = [&](float x) {
        const float distance = length(p - Vec2{x, 0});
        return sinf(40 * distance - 4 * time) / sqrtf(1 + 4 * distance);
    };
    heights[at] = wave(-gap / 2) + wave(gap / 2);
}
