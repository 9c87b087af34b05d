// Maths on numbers and vectors, named as in GLSL. The C library's functions work as well.
#pragma once

#include <baton/kernel/vector.hpp>

namespace baton {

inline constexpr float pi = 3.14159265358979f; // NOLINT(modernize-use-std-numbers): not in NVRTC

template <class T> BATON_FN constexpr T min(T a, detail::Like<T> b) {
    return b < a ? b : a;
}

template <class T> BATON_FN constexpr T max(T a, detail::Like<T> b) {
    return a < b ? b : a;
}

namespace detail {
template <class T>
concept wider_than_int = same<T, float> || same<T, double> || same<T, long> || same<T, long long> ||
                         same<T, Index> || same<T, Uint64>;
}

// CUDA has a global min and max. After `using namespace baton`, they and those above would make
// `max(x, 0)` ambiguous. These overloads match exactly, and `max(0, x)` does not narrow x to an
// int. As in C, an int that is compared with an unsigned number must not be negative.
#define BATON_WITH_INT(function)                                                                   \
    template <class T>                                                                             \
        requires(!detail::same<T, int> && !detail::is_vec<T>)                                      \
    BATON_FN constexpr T function(T a, int b) {                                                    \
        return baton::function(a, static_cast<T>(b));                                              \
    }                                                                                              \
    template <class T>                                                                             \
        requires(detail::wider_than_int<T>)                                                        \
    BATON_FN constexpr T function(int a, T b) {                                                    \
        return baton::function(static_cast<T>(a), b);                                              \
    }

BATON_WITH_INT(min)
BATON_WITH_INT(max)

#undef BATON_WITH_INT

template <class T, int N> BATON_FN constexpr Vec<T, N> min(Vec<T, N> a, Vec<T, N> b) {
    return per_component<T, N>([&](int i) { return baton::min(a[i], b[i]); });
}

template <class T, int N> BATON_FN constexpr Vec<T, N> max(Vec<T, N> a, Vec<T, N> b) {
    return per_component<T, N>([&](int i) { return baton::max(a[i], b[i]); });
}

/// Not-a-number gives `low`.
template <class T> BATON_FN constexpr T clamp(T value, detail::Like<T> low, detail::Like<T> high) {
    return value > low ? (value < high ? value : high) : low;
}

template <class T, int N>
BATON_FN constexpr Vec<T, N> clamp(Vec<T, N> v, detail::Like<T> low, detail::Like<T> high) {
    return per_component<T, N>([&](int i) { return baton::clamp(v[i], low, high); });
}

/// `a` at t = 0 and `b` at t = 1.
template <class T, class Weight> BATON_FN constexpr T mix(T a, detail::Like<T> b, Weight t) {
    static_assert(!detail::same<T, int>, "an int would lose the fraction; write 0.0f for 0");
    return a + (b - a) * t;
}

BATON_FN constexpr float smoothstep(float low, float high, float value) {
    const float t = clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

BATON_FN float fract(float value) {
    return value - floorf(value);
}

/// Within two units in the last place on a GPU; correctly rounded steps on the CPU.
template <class T> BATON_FN T inverse_sqrt(T value) {
#ifdef __CUDA_ARCH__
    return rsqrt(value);
#else
    return 1 / sqrt(value);
#endif
}

// Vector overloads of the C library's functions. The `using` keeps the scalar ones visible.
#define BATON_PER_COMPONENT(function)                                                              \
    template <class T, int N> BATON_FN Vec<T, N> function(Vec<T, N> v) {                           \
        return per_component<T, N>([&](int i) { return function(v[i]); });                         \
    }

using ::abs, ::ceil, ::cos, ::exp, ::floor, ::sin, ::sqrt;
BATON_PER_COMPONENT(abs)
BATON_PER_COMPONENT(ceil)
BATON_PER_COMPONENT(cos)
BATON_PER_COMPONENT(exp)
BATON_PER_COMPONENT(floor)
BATON_PER_COMPONENT(fract)
BATON_PER_COMPONENT(sin)
BATON_PER_COMPONENT(sqrt)

#undef BATON_PER_COMPONENT

template <class T, int N> BATON_FN constexpr T dot(Vec<T, N> a, Vec<T, N> b) {
    T sum = a.x * b.x + a.y * b.y;
    if constexpr (N > 2) sum += a.z * b.z;
    if constexpr (N > 3) sum += a.w * b.w;
    return sum;
}

template <class T> BATON_FN constexpr Vec<T, 3> cross(Vec<T, 3> a, Vec<T, 3> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T, int N> BATON_FN T length(Vec<T, N> v) {
    return sqrt(dot(v, v));
}

template <class T, int N> BATON_FN Vec<T, N> normalize(Vec<T, N> v) {
    return v * inverse_sqrt(dot(v, v));
}

/// False if any component is infinite or not a number.
template <class T, int N> BATON_FN bool is_finite(Vec<T, N> v) {
    return dot(v, Vec<T, N>(0)) == 0;
}

} // namespace baton
