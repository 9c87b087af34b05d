// A tile that repeats for ever, kept at every size from whole to one cell, as a mip map is.
#pragma once

#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

/// The layers lie one after another, the largest first.
struct Layers {
    const Vec4* cells;
    int side;     ///< Of the largest: a power of two.
    float metres; ///< Across the tile.

    /// Where the layer with `inner` cells to a side starts. An `inner` of 0 gives the total.
    BATON_FN static constexpr Index start(int side, int inner) {
        return 4 * (Index(side) * Index(side) - Index(inner) * Index(inner)) / 3;
    }

    BATON_FN float cell_metres() const { return metres / float(side); }

    /// The mean over about `blur` metres around a place.
    BATON_FN Vec4 sample(Vec2 place, float blur) const {
        const Vec2 within = fract(place / metres);
        const float level = log2f(clamp(blur / cell_metres(), 1, float(side)));
        const int inner = max(side >> int(level), 1);
        const Vec4 sharp = blend(within, inner);
        if (level == 0 || inner == 1) return sharp;
        return mix(sharp, blend(within, inner / 2), fract(level));
    }

    /// The same over a strip `width` wide that runs from -along / 2 to along / 2.
    BATON_FN Vec4 sample_strip(Vec2 place, Vec2 along, float width, int most_taps) const {
        const float span = length(along);
        const float taps = clamp(ceilf(span / max(width, cell_metres())), 1, float(most_taps));
        Vec4 sum{};
        for (int i = 0; i < int(taps); ++i)
            sum +=
                sample(place + along * ((float(i) + 0.5f) / taps - 0.5f), max(width, span / taps));
        return sum / taps;
    }

private:
    BATON_FN Vec4 blend(Vec2 within, int inner) const {
        const Vec4* layer = cells + start(side, inner);
        const Vec2 at = within * float(inner) - 0.5f, below = floor(at), weight = at - below;
        const int last = inner - 1, left = int(below.x) & last, right = (left + 1) & last;
        const auto row = [&](int y) {
            const Vec4* first = layer + (y & last) * inner;
            return mix(first[left], first[right], weight.x);
        };
        return mix(row(int(below.y)), row(int(below.y) + 1), weight.y);
    }
};

/// One tile of sea, as kernels read it. Places are those of the water at rest.
struct Waves {
    Layers shifts; ///< How far the water has moved in x, y and z; then how hard it is squeezed.
    Layers slopes; ///< The slope along x and z, its square, and the foam from 0 to 1.
};

} // namespace ocean
