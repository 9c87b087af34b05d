// Mipmaps of a repeating tile, stored in a buffer and filtered by hand.
#pragma once

#include <baton/kernel.hpp>

namespace ocean {

using namespace baton;

/// The mip levels are stored one after another, the largest first.
struct MipChain {
    const Vec4* cells;
    int side;     ///< Cells along a side of the largest level: a power of two.
    float metres; ///< The tile's width.

    /// The offset of the level with `level_side` cells a side. Passing 0 gives the total size.
    BATON_FN static constexpr Index start(int side, int level_side) {
        return 4 * (Index(side) * Index(side) - Index(level_side) * Index(level_side)) / 3;
    }

    BATON_FN float cell_metres() const { return metres / float(side); }

    /// Trilinear filtering: the mean over about `footprint` metres around a position.
    BATON_FN Vec4 sample(Vec2 position, float footprint) const {
        const Vec2 uv = fract(position / metres);
        const float level = log2f(clamp(footprint / cell_metres(), 1, float(side)));
        const int level_side = max(side >> int(level), 1);
        const Vec4 finer = bilinear(uv, level_side);
        if (level == 0 || level_side == 1) return finer;
        return mix(finer, bilinear(uv, level_side / 2), fract(level));
    }

    /// Anisotropic filtering: the mean over a strip `width` wide, from -along / 2 to along / 2.
    BATON_FN Vec4 sample_strip(Vec2 position, Vec2 along, float width, int max_taps) const {
        const float span = length(along);
        const float taps = clamp(ceilf(span / max(width, cell_metres())), 1, float(max_taps));
        Vec4 sum{};
        for (int i = 0; i < int(taps); ++i)
            sum += sample(position + along * ((float(i) + 0.5f) / taps - 0.5f),
                          max(width, span / taps));
        return sum / taps;
    }

private:
    BATON_FN Vec4 bilinear(Vec2 uv, int level_side) const {
        const Vec4* texels = cells + start(side, level_side);
        const Vec2 at = uv * float(level_side) - 0.5f, cell = floor(at), weight = at - cell;
        const int last = level_side - 1, left = int(cell.x) & last, right = (left + 1) & last;
        const auto row = [&](int y) {
            const Vec4* first = texels + (y & last) * level_side;
            return mix(first[left], first[right], weight.x);
        };
        return mix(row(int(cell.y)), row(int(cell.y) + 1), weight.y);
    }
};

/// One tile of sea, as kernels read it. It is sampled at undisplaced positions.
struct Waves {
    MipChain displacements; ///< The displacement in xyz, and the horizontal compression in w.
    MipChain slopes;        ///< The x and z slopes, their squared length, and foam from 0 to 1.
};

} // namespace ocean
