// Vectors of two to four numbers, with element-wise arithmetic.
#pragma once

#include <baton/kernel/portable.hpp>

namespace baton {

template <class T, int N> struct Vec;

namespace detail {

template <class V> inline constexpr bool is_vec = false;
template <class T, int N> inline constexpr bool is_vec<Vec<T, N>> = true;

/// GLM's vectors, recognised by their members because NVRTC cannot read GLM's headers.
template <class G, class T, int N>
concept GlmVector = same<typename G::value_type, T> && G::length() == N;

template <class To, int N, class From> inline constexpr To copy_components(const From& from) {
    To to{};
    for (int i = 0; i < N; ++i) to[i] = from[i];
    return to;
}

} // namespace detail

// What the three sizes have in common. A base class would hide x, y, z and w from debuggers.
#define BATON_VECTOR_MEMBERS(N)                                                                    \
    Vec() = default;                                                                               \
    template <class U> BATON_FN constexpr explicit Vec(const Vec<U, N>& other) : Vec{} {           \
        for (int i = 0; i < N; ++i) (*this)[i] = static_cast<T>(other[i]);                         \
    }                                                                                              \
    template <detail::GlmVector<T, N> G>                                                           \
    constexpr Vec(const G& other) : Vec(detail::copy_components<Vec, N>(other)) {}                 \
    template <detail::GlmVector<T, N> G> constexpr operator G() const {                            \
        return detail::copy_components<G, N>(*this);                                               \
    }                                                                                              \
    BATON_FN constexpr const T& operator[](int i) const {                                          \
        return const_cast<Vec&>(*this)[i];                                                         \
    }

template <class T> struct alignas(2 * sizeof(T)) Vec<T, 2> {
    T x, y;

    BATON_VECTOR_MEMBERS(2)
    BATON_FN constexpr Vec(T x_value, T y_value) : x(x_value), y(y_value) {}
    BATON_FN constexpr explicit Vec(T all) : x(all), y(all) {}
    BATON_FN constexpr T& operator[](int i) { return i == 0 ? x : y; }
};

template <class T> struct Vec<T, 3> {
    T x, y, z;

    BATON_VECTOR_MEMBERS(3)
    BATON_FN constexpr Vec(T x_value, T y_value, T z_value) : x(x_value), y(y_value), z(z_value) {}
    BATON_FN constexpr Vec(Vec<T, 2> v, T z_value) : x(v.x), y(v.y), z(z_value) {}
    BATON_FN constexpr explicit Vec(T all) : x(all), y(all), z(all) {}
    BATON_FN constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
    BATON_FN constexpr Vec<T, 2> xy() const { return {x, y}; }
};

/// Aligned so that a GPU thread loads it 16 bytes at a time.
template <class T> struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Vec<T, 4> {
    T x, y, z, w;

    BATON_VECTOR_MEMBERS(4)
    BATON_FN constexpr Vec(T x_value, T y_value, T z_value, T w_value)
        : x(x_value), y(y_value), z(z_value), w(w_value) {}
    BATON_FN constexpr Vec(Vec<T, 3> v, T w_value) : x(v.x), y(v.y), z(v.z), w(w_value) {}
    BATON_FN constexpr explicit Vec(T all) : x(all), y(all), z(all), w(all) {}
    BATON_FN constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    BATON_FN constexpr Vec<T, 2> xy() const { return {x, y}; }
    BATON_FN constexpr Vec<T, 3> xyz() const { return {x, y, z}; }
};

#undef BATON_VECTOR_MEMBERS

using Vec2 = Vec<float, 2>;
using Vec3 = Vec<float, 3>;
using Vec4 = Vec<float, 4>;
using DVec2 = Vec<double, 2>;
using DVec3 = Vec<double, 3>;
using DVec4 = Vec<double, 4>;
using IVec2 = Vec<int, 2>;
using IVec3 = Vec<int, 3>;
using IVec4 = Vec<int, 4>;

/// The vector of `function(i)` for each component i. Written out, as a loop here would keep the
/// host compiler from vectorising the loop around it.
template <class T, int N, class F> BATON_FN constexpr Vec<T, N> per_component(F function) {
    if constexpr (N == 2)
        return {function(0), function(1)};
    else if constexpr (N == 3)
        return {function(0), function(1), function(2)};
    else
        return {function(0), function(1), function(2), function(3)};
}

#define BATON_VECTOR_OPERATOR(op)                                                                  \
    template <class T, int N> BATON_FN constexpr Vec<T, N> operator op(Vec<T, N> a, Vec<T, N> b) { \
        return per_component<T, N>([&](int i) { return static_cast<T>(a[i] op b[i]); });           \
    }                                                                                              \
    template <class T, int N>                                                                      \
    BATON_FN constexpr Vec<T, N> operator op(Vec<T, N> a, detail::Like<T> b) {                     \
        return a op Vec<T, N>(b);                                                                  \
    }                                                                                              \
    template <class T, int N>                                                                      \
    BATON_FN constexpr Vec<T, N> operator op(detail::Like<T> a, Vec<T, N> b) {                     \
        return Vec<T, N>(a) op b;                                                                  \
    }                                                                                              \
    template <class T, int N>                                                                      \
    BATON_FN constexpr Vec<T, N>& operator op##=(Vec<T, N>& a, detail::Like<Vec<T, N>> b) {        \
        return a = a op b;                                                                         \
    }                                                                                              \
    template <class T, int N>                                                                      \
    BATON_FN constexpr Vec<T, N>& operator op##=(Vec<T, N>& a, detail::Like<T> b) {                \
        return a = a op b;                                                                         \
    }

BATON_VECTOR_OPERATOR(+)
BATON_VECTOR_OPERATOR(-)
BATON_VECTOR_OPERATOR(*)
BATON_VECTOR_OPERATOR(/)

#undef BATON_VECTOR_OPERATOR

template <class T, int N> BATON_FN constexpr Vec<T, N> operator-(Vec<T, N> v) {
    return per_component<T, N>([&](int i) { return static_cast<T>(-v[i]); });
}

template <class T, int N> BATON_FN constexpr bool operator==(Vec<T, N> a, Vec<T, N> b) {
    for (int i = 0; i < N; ++i)
        if (!(a[i] == b[i])) return false;
    return true;
}

} // namespace baton
