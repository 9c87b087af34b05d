#pragma once

#include <baton/kernel.hpp>

BATON_KERNEL(open, baton::Index i, baton::Span<int> values) {
    values[i] = 1;
}
