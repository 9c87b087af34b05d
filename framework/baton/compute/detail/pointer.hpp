#pragma once

#include <baton/compute/device.hpp>

namespace baton::detail {

/// The part of `check_readable` that asks CUDA.
void check_cuda_readable(const Device& device, const void* data, Index bytes,
                         std::string_view action, std::string_view label);

} // namespace baton::detail
