#pragma once

#include <baton/core/surroundings.hpp>

#include <string_view>

namespace baton::detail {

/// What to do when CUDA works but cannot share memory with the GL of this vendor and renderer. The
/// driver's error code does not tell the causes apart, so it is not used.
std::string sharing_remedy(std::string_view vendor, std::string_view renderer,
                           const Surroundings& surroundings = Surroundings::here());

} // namespace baton::detail
