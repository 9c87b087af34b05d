#pragma once

#include <baton/kernel/portable.hpp>

namespace baton::detail {

/// How many spherical harmonics there are up to this degree.
BATON_FN constexpr int harmonic_terms(int degree) {
    return (degree + 1) * (degree + 1);
}

} // namespace baton::detail
