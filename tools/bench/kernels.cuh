#pragma once

#include <baton/kernel.hpp>

namespace baton::tools {

/// Does nothing, unless it is given a place to count its launches.
BATON_KERNEL(nearly_empty, Index /*i*/, int* launches) {
    if (launches) atomic_add(*launches, 1);
}

} // namespace baton::tools
