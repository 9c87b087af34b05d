// How the element kernels read and write a `ImageView`. They compute with values from 0 to 1.
#pragma once

#include <baton/algorithms/filters/raster.hpp>
#include <baton/kernel.hpp>
#include <kernels/filters/channels.hpp>

namespace baton::filtering {

using Int64 = long long;

/// Reads a picture in linear memory. A coordinate outside it gives the nearest edge pixel.
template <class Bits> struct ClampToEdge {
    using Levels = Vec<Bits, 4>;
    static constexpr int bits = 8 * sizeof(Bits);
    static constexpr float unorm_scale = 1 / Unorm<Bits>::top; ///< From a level to 0..1.

    const Levels* data;
    Index pitch;
    IVec2 size;

    BATON_FN explicit ClampToEdge(const ImageView& from)
        : data(static_cast<const Levels*>(from.data)), pitch(from.pitch), size(from.size) {}

    BATON_FN Int4 levels(int x, int y) const {
        return widened(
            data[Index(clamp(y, 0, size.y - 1)) * pitch + Index(clamp(x, 0, size.x - 1))]);
    }
    BATON_FN Float4 operator()(int x, int y) const { return to_float(levels(x, y)) * unorm_scale; }
};

/// Calls `use` with the `ClampToEdge` for the bit depth, so that inner loops never branch on it.
template <class Use> BATON_FN void with_sampler(const ImageView& from, Use use) {
    if (from.is_16_bit)
        use(ClampToEdge<Uint16>{from});
    else
        use(ClampToEdge<Uint8>{from});
}

template <class Pixel> BATON_FN Span2<Pixel> span_of(const ImageView& view) {
    return {static_cast<Pixel*>(view.data), view.size, view.pitch};
}

/// Reads one pixel, at either bit depth, from linear memory or a surface.
BATON_FN Float4 load(const ImageView& from, IVec2 at) {
    if (from.data && from.is_16_bit) return ClampToEdge<Uint16>{from}(at.x, at.y);
    if (from.data) return ClampToEdge<Uint8>{from}(at.x, at.y);
    return bits_as<Float4>(from.is_16_bit ? Surface<Rgba16>{from.surface, from.size}.read(at)
                                          : Surface<Rgba8>{from.surface, from.size}.read(at));
}

template <class Bits> BATON_FN void store_levels(const ImageView& to, IVec2 at, Float4 value) {
    const auto levels = narrowed<Bits>(truncated(value * Unorm<Bits>::top + 0.5f));
    if (to.data)
        span_of<Vec<Bits, 4>>(to)[at] = levels;
    else
        Surface<Vec<Bits, 4>>{to.surface, to.size}.write(at, levels);
}

/// Clamps and rounds.
BATON_FN void store(const ImageView& to, IVec2 at, Float4 value) {
    value = channel_min(at_least(value, 0), Float4{1, 1, 1, 1});
    if (to.is_16_bit)
        store_levels<Uint16>(to, at, value);
    else
        store_levels<Uint8>(to, at, value);
}

/// A run is a line of neighbouring results that one element computes, so that each pixel it reads
/// serves several of them.
inline constexpr int run_length = 8;

/// Adds `weights[i] * read(i + k)` to `sums[k]`, for each i below `taps`. `padded` holds
/// `run_length` zeros, then the weights, then `run_length` more zeros.
template <class Read>
BATON_FN void convolve_run(Float4 (&sums)[run_length], const float* padded, int taps, Read read) {
    for (int i = 0; i < taps + run_length - 1; ++i) {
        const Float4 value = read(i);
        for (int k = 0; k < run_length; ++k) sums[k] += value * padded[run_length + i - k];
    }
}

} // namespace baton::filtering
