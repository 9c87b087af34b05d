// Makes a large GPU pose as a small card, to test what the owners of those get.
#pragma once

#include <baton/cuda/driver.hpp>

namespace baton::detail {

using FindCall = decltype(cuda::DriverOptions::find);

/// Finds the calls of `real`, but gives the card's name, limits and memory. Only one card can be
/// imitated at a time. Throws `bad_usage` for an unknown one.
FindCall imitating(std::string_view card, FindCall real);

} // namespace baton::detail
