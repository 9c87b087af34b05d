// A pixel's four channels as one value. Host compilers seldom vectorise arithmetic on a Vec4, so on
// the host these are the compiler's own SIMD types, which run several times faster.
#pragma once

#include <baton/kernel/pixel.hpp>

namespace baton::filtering {

#ifdef __CUDACC__

using Float4 = Vec4;
using Int4 = IVec4;

template <class Bits> BATON_FN Int4 widened(Vec<Bits, 4> levels) {
    return Int4(levels);
}
template <class Bits> BATON_FN Vec<Bits, 4> narrowed(Int4 levels) {
    return Vec<Bits, 4>(levels);
}
BATON_FN Float4 to_float(Int4 value) {
    return Float4(value);
}
BATON_FN Int4 truncated(Float4 value) {
    return Int4(value);
}
BATON_FN Float4 channel_max(Float4 a, Float4 b) {
    return per_component<float, 4>([&](int c) { return fmaxf(a[c], b[c]); });
}
BATON_FN Float4 channel_min(Float4 a, Float4 b) {
    return per_component<float, 4>([&](int c) { return fminf(a[c], b[c]); });
}

#else

using Float4 [[gnu::vector_size(16)]] = float;
using Int4 [[gnu::vector_size(16)]] = int;

template <class Bits> Int4 widened(Vec<Bits, 4> levels) {
    return Int4{levels.x, levels.y, levels.z, levels.w};
}
template <class Bits> Vec<Bits, 4> narrowed(Int4 levels) {
    using Narrow [[gnu::vector_size(4 * sizeof(Bits))]] = Bits;
    return bits_as<Vec<Bits, 4>>(__builtin_convertvector(levels, Narrow));
}
inline Float4 to_float(Int4 value) {
    return __builtin_convertvector(value, Float4);
}
inline Int4 truncated(Float4 value) {
    return __builtin_convertvector(value, Int4);
}
inline Float4 channel_max(Float4 a, Float4 b) {
    return a > b ? a : b;
}
inline Float4 channel_min(Float4 a, Float4 b) {
    return a < b ? a : b;
}

#endif

/// Raises each channel to `least`. A NaN also becomes `least`.
BATON_FN Float4 at_least(Float4 value, float least) {
    return channel_max(value, Float4{least, least, least, least});
}

BATON_FN Float4 with_alpha(Float4 colour, float alpha) {
    colour[3] = alpha;
    return colour;
}

/// A multiplier that scales a pixel's colour by `factor`, and leaves its alpha.
BATON_FN Float4 rgb_scale(float factor) {
    return with_alpha(Float4{factor, factor, factor, factor}, 1);
}

/// Replaces a divisor of 0. Its reciprocal is still finite.
inline constexpr float least_weight = 1e-37f;

/// Colour times alpha, and alpha.
BATON_FN Float4 premultiplied(Float4 pixel) {
    return pixel * rgb_scale(pixel[3]);
}

/// Back to straight alpha. A pixel whose alpha is 0 comes out black.
BATON_FN Float4 unpremultiplied(Float4 pixel) {
    return pixel * rgb_scale(1 / max(pixel[3], least_weight));
}

} // namespace baton::filtering
