#pragma once

#include <baton/kernel/extent.hpp>

#include <string_view>

namespace baton {

/// The size in bytes of `extent` elements. Throws `out_of_memory` if the product overflows.
Index bytes_of(const Extent& extent, Index element_bytes, std::string_view label);

} // namespace baton
