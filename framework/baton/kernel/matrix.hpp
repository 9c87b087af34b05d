// Small square matrices, stored by column as in GL and GLM.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton {

namespace detail {
template <class G, class T, int N>
concept GlmMatrix = GlmVector<typename G::col_type, T, N> && G::length() == N;
}

template <class T, int N> struct Mat {
    Vec<T, N> columns[N];

    /// The identity.
    BATON_FN constexpr Mat() : columns{} {
        for (int i = 0; i < N; ++i) columns[i][i] = 1;
    }
    template <class... Rest>
        requires(sizeof...(Rest) == N - 1)
    BATON_FN constexpr Mat(Vec<T, N> first, Rest... rest) : columns{first, rest...} {}
    template <detail::GlmMatrix<T, N> G>
    constexpr Mat(const G& other) : Mat(detail::copy_components<Mat, N>(other)) {}
    template <detail::GlmMatrix<T, N> G> constexpr operator G() const {
        return detail::copy_components<G, N>(*this);
    }

    BATON_FN constexpr Vec<T, N>& operator[](int column) { return columns[column]; }
    BATON_FN constexpr const Vec<T, N>& operator[](int column) const { return columns[column]; }
};

using Mat2 = Mat<float, 2>;
using Mat3 = Mat<float, 3>;
using Mat4 = Mat<float, 4>;

template <class T, int N> BATON_FN constexpr Vec<T, N> operator*(const Mat<T, N>& m, Vec<T, N> v) {
    Vec<T, N> sum = m[0] * v[0];
    for (int i = 1; i < N; ++i) sum += m[i] * v[i];
    return sum;
}

template <class T, int N>
BATON_FN constexpr Mat<T, N> operator*(const Mat<T, N>& a, const Mat<T, N>& b) {
    Mat<T, N> product;
    for (int i = 0; i < N; ++i) product[i] = a * b[i];
    return product;
}

template <class T, int N> BATON_FN constexpr Mat<T, N> transpose(const Mat<T, N>& m) {
    Mat<T, N> result;
    for (int i = 0; i < N; ++i)
        for (int j = 0; j < N; ++j) result[i][j] = m[j][i];
    return result;
}

/// Rotates by `radians` about the unit vector `axis`, anticlockwise as seen from its tip.
template <class T> BATON_FN Mat<T, 3> rotation(Vec<T, 3> axis, detail::Like<T> radians) {
    Mat<T, 3> result;
    for (int i = 0; i < 3; ++i) {
        const Vec<T, 3> along = axis * axis[i];
        result[i] =
            along + (result[i] - along) * cos(radians) + cross(axis, result[i]) * sin(radians);
    }
    return result;
}

} // namespace baton
