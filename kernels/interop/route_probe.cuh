#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

BATON_KERNEL(fill_for_trial, Index i, Vec4* data) {
    data[i] = Vec4(1);
}

} // namespace baton::detail
