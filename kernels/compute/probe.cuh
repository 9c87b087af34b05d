#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// Never launched. It is loaded as a device opens, to see that the build has code for that GPU.
BATON_KERNEL(proof_of_code, Index /*i*/) {}

} // namespace baton::detail
