// What kernels need to feed the algorithms of arrays.hpp, and to read their results.
#pragma once

#include <baton/kernel/portable.hpp>

namespace baton {

/// The result of a reduction. A NaN makes the sum NaN, but `min` and `max` ignore it.
struct Totals {
    double sum = 0;
    double min = __builtin_huge_val(), max = -__builtin_huge_val();
};

BATON_FN Totals operator+(const Totals& a, const Totals& b) {
    return {a.sum + b.sum, fmin(a.min, b.min), fmax(a.max, b.max)};
}

/// A key that sorts as the number does.
BATON_FN Uint32 sort_key(float number) {
    const auto bits = bits_as<Uint32>(number);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

} // namespace baton
