// Checks on addresses that Baton did not hand out. A kernel that read a bad one would end CUDA for
// the whole process.
#pragma once

#include <baton/compute/device.hpp>

namespace baton::detail {

/// Throws unless kernels on `device` can read `bytes` from `data` on: `bad_argument` for null or
/// for memory of the wrong kind, `wrong_device` for another GPU's, `out_of_range` for too little.
void check_readable(const Device& device, const void* data, Index bytes, std::string_view action,
                    std::string_view label);

/// The part of that which asks CUDA.
void check_cuda_readable(const Device& device, const void* data, Index bytes,
                         std::string_view action, std::string_view label);

} // namespace baton::detail
