// The potential of distant cells, as a Taylor series about the centre of a group.
#pragma once

#include <nbody/tree/cell.hpp>

namespace nbody {

/// The place of the term in x^a y^b z^c, when terms are listed by rising order.
BATON_FN constexpr int term_index(int a, int b, int c) {
    const int order = a + b + c;
    return order * (order + 1) * (order + 2) / 6 + (b + c) * (b + c + 1) / 2 + c;
}

/// Calls `visit<a, b, c>()` for each term up to order `most`, in that order.
template <int most, int a = 0, int b = 0, int c = 0, class Visit>
BATON_FN void for_each_term(const Visit& visit) {
    visit.template operator()<a, b, c>();
    if constexpr (b > 0)
        for_each_term<most, a, b - 1, c + 1>(visit);
    else if constexpr (a > 0)
        for_each_term<most, a - 1, c + 1, 0>(visit);
    else if constexpr (c < most)
        for_each_term<most, c + 1, 0, 0>(visit);
}

/// The derivative of 1/r, a times by x, b by y and c by z, at a point `p` where r is 1. It is
/// Hermite's recurrence, which holds for a softened r too. The compiler shares the work between
/// terms.
template <int a, int b, int c, int n = 0> BATON_FN float derivative(Vec3 p) {
    if constexpr (a + b + c > 0) {
        constexpr int x = a > 0, y = !x && b > 0, z = !x && !y, left = a * x + b * y + c * z - 1;
        const float product = p[y + 2 * z] * derivative<a - x, b - y, c - z, n + 1>(p);
        if constexpr (left == 0)
            return product;
        else
            return product + left * derivative<a - 2 * x, b - 2 * y, c - 2 * z, n + 1>(p);
    } else if constexpr (n > 0) {
        return (1 - 2 * n) * derivative<0, 0, 0, n - 1>(p);
    } else {
        return 1;
    }
}

/// Lengths are in units of `scale`, about the group's radius, so that no power overflows.
struct LocalExpansion {
    static constexpr int order = 4, terms = term_index(order + 1, 0, 0);

    float derivatives[terms];

    /// Adds a cell's mass and second moments. `offset` is from it to the group's centre.
    BATON_FN void add(Vec3 offset, float mass, const SecondMoments& q, float softening2,
                      float scale) {
        const float inverse = fast_inverse_sqrt(dot(offset, offset) + softening2),
                    t = scale * inverse;
        const Vec3 p = offset * inverse;
        const float weights[]{inverse, inverse * t, inverse * t * t, inverse * t * t * t,
                              inverse * t * t * t * t};
        const Vec3 even = Vec3{q.xx, q.yy, q.zz} * (inverse * inverse / 2),
                   mixed = Vec3{q.xy, q.xz, q.yz} * (inverse * inverse);
        for_each_term<order>([&]<int a, int b, int c>() {
            float& sum = derivatives[term_index(a, b, c)];
            if constexpr (a + b + c + 2 > order)
                sum += weights[a + b + c] * mass * derivative<a, b, c>(p);
            else
                sum += weights[a + b + c] *
                       (mass * derivative<a, b, c>(p) + even.x * derivative<a + 2, b, c>(p) +
                        even.y * derivative<a, b + 2, c>(p) + even.z * derivative<a, b, c + 2>(p) +
                        mixed.x * derivative<a + 1, b + 1, c>(p) +
                        mixed.y * derivative<a + 1, b, c + 1>(p) +
                        mixed.z * derivative<a, b + 1, c + 1>(p));
        });
    }

    /// The acceleration, and minus the potential, at an offset from the group's centre.
    BATON_FN Vec4 field_at(Vec3 offset, float scale) const {
        Vec3 powers[order + 1]{Vec3(1)}; // Each over its factorial.
        for (int n = 1; n <= order; ++n)
            powers[n] = powers[n - 1] * offset * (1 / scale) * (1 / float(n));
        Vec4 field{};
        for_each_term<order>([&]<int a, int b, int c>() {
            const float term = powers[a].x * powers[b].y * powers[c].z;
            field.w += term * derivatives[term_index(a, b, c)];
            if constexpr (a + b + c < order) {
                field.x += term * derivatives[term_index(a + 1, b, c)];
                field.y += term * derivatives[term_index(a, b + 1, c)];
                field.z += term * derivatives[term_index(a, b, c + 1)];
            }
        });
        return {field.xyz() * (1 / scale), field.w};
    }
};

} // namespace nbody
