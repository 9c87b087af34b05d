// How the element kernels read and write a `Raster`. They compute with values from 0 to 1.
#pragma once

#include <baton/algorithms/filters/raster.hpp>
#include <baton/kernel.hpp>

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

    BATON_FN Levels levels(int x, int y) const {
        return data[Index(clamp(y, 0, size.y - 1)) * pitch + Index(clamp(x, 0, size.x - 1))];
    }
    BATON_FN Vec4 operator()(int x, int y) const { return Vec4(IVec4(levels(x, y))) * step; }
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
BATON_FN Vec4 load(const Raster& from, IVec2 at) {
    if (from.data && from.deep) return Endless<Uint16>{from}(at.x, at.y);
    if (from.data) return Endless<Uint8>{from}(at.x, at.y);
    if (from.deep) return Surface<Rgba16>{from.surface, from.size}.read(at);
    return Surface<Rgba8>{from.surface, from.size}.read(at);
}

/// Clamps and rounds.
BATON_FN void store(const Raster& to, IVec2 at, Vec4 value) {
    if (to.data && to.deep)
        span_of<Rgba16>(to)[at] = Rgba16(value);
    else if (to.data)
        span_of<Rgba8>(to)[at] = Rgba8(value);
    else if (to.deep)
        Surface<Rgba16>{to.surface, to.size}.write(at, value);
    else
        Surface<Rgba8>{to.surface, to.size}.write(at, value);
}

/// Colour times alpha, and alpha.
template <class T> BATON_FN Vec<T, 4> premultiplied(Vec<T, 4> pixel) {
    return pixel * Vec<T, 4>{pixel.w, pixel.w, pixel.w, 1};
}

/// The reverse. Where there is no alpha there is no colour.
BATON_FN Vec4 straight(Vec4 pixel) {
    constexpr float least = 1e-37f; // Its inverse is still finite.
    return {pixel.xyz() * (1 / max(pixel.w, least)), pixel.w};
}

/// How many results one element makes in a line, so that each pixel it reads serves several.
inline constexpr int run = 8;

/// Adds `weights[i] * read(i + k)` to `sums[k]`, for each i below `taps`. The weights lie between
/// two runs of zeros, and `padded` points to the first of those.
template <class Read>
BATON_FN void weigh_run(Vec4 (&sums)[run], const float* padded, int taps, Read read) {
    for (int i = 0; i < taps + run - 1; ++i) {
        const Vec4 value = read(i);
        for (int k = 0; k < run; ++k) sums[k] += value * padded[run + i - k];
    }
}

} // namespace baton::filtering
