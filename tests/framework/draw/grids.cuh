#pragma once

#include <baton/kernel.hpp>
#include <baton/kernel/colour_map.hpp>

namespace baton::test {

/// The height of water around three sources. An island has none.
BATON_KERNEL(interfere, Index2 at, Span2<double> heights, float time) {
    const Vec2 p = at.centred() * Vec2{1.5f, 1};
    double height = 0;
    const Vec2 sources[]{Vec2{-0.7f, 0.3f}, Vec2{-0.25f, -0.45f}, Vec2{0.55f, 0.2f}};
    for (const Vec2 source : sources) {
        const float distance = length(p - source);
        height += cosf(22 * distance - 3 * time) / sqrtf(1 + 12 * distance);
    }
    heights[at] = length(p - Vec2{1.15f, -0.65f}) < 0.06f ? NAN : height;
}

/// Counts each cell up to its column's number, and is slow on purpose.
BATON_KERNEL(number_columns_slowly, Index2 at, Span2<double> cells, int steps) {
    double value = 0;
    for (int step = 0; step < steps; ++step) value += (at.x - value) / 16;
    cells[at] = value;
}

BATON_KERNEL(look_up_colours, Index i, ColourMap map, Span<const float> positions,
             Span<Vec3> colours) {
    colours[i] = colour_at(map, positions[i]);
}

} // namespace baton::test
