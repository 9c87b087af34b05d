#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

BATON_KERNEL(add_own_index, Index i, Span<Uint32> values) {
    values[i] += Uint32(i);
}

} // namespace baton::detail
