// How the element kernels read and write a `Raster`. They compute with values from 0 to 1.
#pragma once

#include <baton/algorithms/filters/raster.hpp>
#include <baton/kernel.hpp>
#include <kernels/filters/channels.hpp>

namespace baton::filtering {

/// A picture in linear memory, whose edges repeat without end.
template <class Bits> struct Endless {
    using Levels = Vec<Bits, 4>;
    static constexpr int bits = 8 * sizeof(Bits);
    static constexpr float step = 1 / Unorm<Bits>::top;

    const Levels* data;
    Index pitch;
    IVec2 size;

    BATON_FN explicit Endless(const Raster& from)
        : data(static_cast<const Levels*>(from.data)), pitch(from.pitch), size(from.size) {}

    BATON_FN Int4 levels(int x, int y) const {
        return widened(
            data[Index(clamp(y, 0, size.y - 1)) * pitch + Index(clamp(x, 0, size.x - 1))]);
    }
    BATON_FN Float4 operator()(int x, int y) const { return to_float(levels(x, y)) * step; }
};

/// Calls `use` with the `Endless` that suits the depth, so that inner loops never ask.
template <class Use> BATON_FN void at_depth(const Raster& from, Use use) {
    if (from.deep)
        use(Endless<Uint16>{from});
    else
        use(Endless<Uint8>{from});
}

template <class Pixel> BATON_FN Span2<Pixel> span_of(const Raster& raster) {
    return {static_cast<Pixel*>(raster.data), raster.size, raster.pitch};
}

/// One pixel of any raster.
BATON_FN Float4 load(const Raster& from, IVec2 at) {
    if (from.data && from.deep) return Endless<Uint16>{from}(at.x, at.y);
    if (from.data) return Endless<Uint8>{from}(at.x, at.y);
    return bits_as<Float4>(from.deep ? Surface<Rgba16>{from.surface, from.size}.read(at)
                                     : Surface<Rgba8>{from.surface, from.size}.read(at));
}

template <class Bits> BATON_FN void store_levels(const Raster& to, IVec2 at, Float4 value) {
    const auto levels = narrowed<Bits>(truncated(value * Unorm<Bits>::top + 0.5f));
    if (to.data)
        span_of<Vec<Bits, 4>>(to)[at] = levels;
    else
        Surface<Vec<Bits, 4>>{to.surface, to.size}.write(at, levels);
}

/// Clamps and rounds.
BATON_FN void store(const Raster& to, IVec2 at, Float4 value) {
    value = lower(at_least(value, 0), Float4{1, 1, 1, 1});
    if (to.deep)
        store_levels<Uint16>(to, at, value);
    else
        store_levels<Uint8>(to, at, value);
}

/// How many results one element makes in a line, so that each pixel it reads serves several.
inline constexpr int run = 8;

/// Adds `weights[i] * read(i + k)` to `sums[k]`, for each i below `taps`. The weights lie between
/// two runs of zeros, and `padded` points to the first of those.
template <class Read>
BATON_FN void weigh_run(Float4 (&sums)[run], const float* padded, int taps, Read read) {
    for (int i = 0; i < taps + run - 1; ++i) {
        const Float4 value = read(i);
        for (int k = 0; k < run; ++k) sums[k] += value * padded[run + i - k];
    }
}

} // namespace baton::filtering
