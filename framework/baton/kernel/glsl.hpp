// The common functions of GLSL that maths.hpp lacks. Programs often have a `step` or `sign` of
// their own, so these are opt-in: include this header, and write `using namespace baton::glsl;`.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton::detail {

template <class T>
concept GlslScalar = requires(T value) { static_cast<double>(value); };

/// The type that GLSL's functions compute in: the vector's if there is one, else double if there is
/// one, else float.
template <class... T>
    requires((GlslScalar<T> || is_vec<T>) && ...)
using GlslResult = decltype((T() + ... + 0.0f));

template <class... T>
concept GlslVectors = is_vec<GlslResult<T...>>;

template <class A, class B>
concept FloatAndDouble = (same<A, float> && same<B, double>) || (same<A, double> && same<B, float>);

template <class T> struct Componentwise {
    static_assert(same<T, float> || same<T, double>, "this function is for floats and doubles");
    template <class F, class... A> BATON_FN static constexpr T apply(F function, A... arguments) {
        return function(static_cast<T>(arguments)...);
    }
};

template <class T, int N> struct Componentwise<Vec<T, N>> {
    template <class F, class... A>
    BATON_FN static constexpr Vec<T, N> apply(F function, A... arguments) {
        return per_component<T, N>(
            [&](int i) { return Componentwise<T>::apply(function, component(arguments, i)...); });
    }

private:
    template <class A> BATON_FN static constexpr auto component(A value, [[maybe_unused]] int i) {
        if constexpr (is_vec<A>)
            return value[i];
        else
            return value;
    }
};

/// Applies a function of numbers to each component. A number among vectors serves all components.
template <class F, class... A>
BATON_FN constexpr GlslResult<A...> componentwise(F function, A... arguments) {
    return Componentwise<GlslResult<A...>>::apply(function, arguments...);
}

} // namespace baton::detail

namespace baton::glsl {

// These keep the other overloads visible beside those below.
using ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atanh, ::cosh, ::exp2, ::log, ::log2, ::pow,
    ::round, ::sinh, ::tan, ::tanh, ::trunc;
using baton::clamp, baton::max, baton::min, baton::smoothstep;

#define BATON_ON_VECTORS(function)                                                                 \
    template <class T, int N> BATON_FN Vec<T, N> function(Vec<T, N> v) {                           \
        return detail::componentwise([](T x) { return ::function(x); }, v);                        \
    }

BATON_ON_VECTORS(acos)
BATON_ON_VECTORS(acosh)
BATON_ON_VECTORS(asin)
BATON_ON_VECTORS(asinh)
BATON_ON_VECTORS(atan)
BATON_ON_VECTORS(atanh)
BATON_ON_VECTORS(cosh)
BATON_ON_VECTORS(exp2)
BATON_ON_VECTORS(log)
BATON_ON_VECTORS(log2)
BATON_ON_VECTORS(round)
BATON_ON_VECTORS(sinh)
BATON_ON_VECTORS(tan)
BATON_ON_VECTORS(tanh)
BATON_ON_VECTORS(trunc)

#undef BATON_ON_VECTORS

template <class T> BATON_FN constexpr detail::GlslResult<T> radians(T angle) {
    return detail::componentwise([](auto x) { return x * decltype(x)(0.017453292519943295); },
                                 angle);
}

template <class T> BATON_FN constexpr detail::GlslResult<T> degrees(T angle) {
    return detail::componentwise([](auto x) { return x * decltype(x)(57.29577951308232); }, angle);
}

/// The angle of the point (x, y), as C's `atan2`.
template <class Y, class X> BATON_FN detail::GlslResult<Y, X> atan(Y y, X x) {
    return detail::componentwise([](auto a, auto b) { return ::atan2(a, b); }, y, x);
}

template <class X, class Y>
    requires detail::GlslVectors<X, Y>
BATON_FN detail::GlslResult<X, Y> pow(X x, Y y) {
    return detail::componentwise([](auto a, auto b) { return ::pow(a, b); }, x, y);
}

template <class T> BATON_FN detail::GlslResult<T> inversesqrt(T value) {
    return detail::componentwise([](auto x) { return baton::inverse_sqrt(x); }, value);
}

/// -1, 0 or 1, in the argument's type. Not-a-number gives 0.
template <detail::GlslScalar T> BATON_FN constexpr T sign(T x) {
    return static_cast<T>(int(T(0) < x) - int(x < T(0)));
}

template <class T, int N> BATON_FN constexpr Vec<T, N> sign(Vec<T, N> v) {
    return per_component<T, N>([&](int i) { return glsl::sign(v[i]); });
}

/// The result has the sign of `y`, where that of C's `fmod` has the sign of `x`.
template <class X, class Y> BATON_FN detail::GlslResult<X, Y> mod(X x, Y y) {
    return detail::componentwise([](auto a, auto b) { return a - b * ::floor(a / b); }, x, y);
}

// A vector and a number, or a float and a double, in either order.
#define BATON_WITH_NUMBER(function)                                                                \
    template <class A, class B>                                                                    \
        requires detail::FloatAndDouble<A, B>                                                      \
    BATON_FN constexpr double function(A a, B b) {                                                 \
        return baton::function(double{a}, double{b});                                              \
    }                                                                                              \
    template <class T, int N, detail::GlslScalar Number>                                           \
    BATON_FN constexpr Vec<T, N> function(Vec<T, N> v, Number number) {                            \
        return baton::function(v, Vec<T, N>(static_cast<T>(number)));                              \
    }                                                                                              \
    template <detail::GlslScalar Number, class T, int N>                                           \
    BATON_FN constexpr Vec<T, N> function(Number number, Vec<T, N> v) {                            \
        return baton::function(Vec<T, N>(static_cast<T>(number)), v);                              \
    }

BATON_WITH_NUMBER(min)
BATON_WITH_NUMBER(max)

#undef BATON_WITH_NUMBER

template <class T, int N>
BATON_FN constexpr Vec<T, N> clamp(Vec<T, N> v, Vec<T, N> low, Vec<T, N> high) {
    return per_component<T, N>([&](int i) { return baton::clamp(v[i], low[i], high[i]); });
}

/// 0 where `x` is less than `edge`, else 1.
template <class Edge, class X> BATON_FN constexpr detail::GlslResult<Edge, X> step(Edge edge, X x) {
    return detail::componentwise([](auto e, auto value) { return value < e ? 0.0f : 1.0f; }, edge,
                                 x);
}

template <class Low, class High, class X>
    requires detail::GlslVectors<Low, High, X>
BATON_FN constexpr detail::GlslResult<Low, High, X> smoothstep(Low low, High high, X x) {
    const auto hermite = [](auto a, auto b, auto value) {
        const auto t = baton::clamp((value - a) / (b - a), 0, 1);
        return t * t * (3 - 2 * t);
    };
    return detail::componentwise(hermite, low, high, x);
}

template <class T, int N> BATON_FN T distance(Vec<T, N> a, Vec<T, N> b) {
    return baton::length(a - b);
}

/// `normal` if `reference` points against `incident`, else its negation.
template <class T, int N>
BATON_FN constexpr Vec<T, N> faceforward(Vec<T, N> normal, Vec<T, N> incident,
                                         Vec<T, N> reference) {
    return baton::dot(reference, incident) < 0 ? normal : -normal;
}

/// `normal` must be a unit vector.
template <class T, int N>
BATON_FN constexpr Vec<T, N> reflect(Vec<T, N> incident, Vec<T, N> normal) {
    return incident - 2 * baton::dot(normal, incident) * normal;
}

/// Takes unit vectors. `eta` is the refractive index that the ray leaves over the one that it
/// enters. Total internal reflection gives zero.
template <class T, int N>
BATON_FN Vec<T, N> refract(Vec<T, N> incident, Vec<T, N> normal, detail::Like<T> eta) {
    const T cosine = baton::dot(normal, incident), k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? Vec<T, N>(0) : eta * incident - (eta * cosine + ::sqrt(k)) * normal;
}

} // namespace baton::glsl
