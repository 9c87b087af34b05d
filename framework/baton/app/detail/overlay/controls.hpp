// The overlay's control for each parameter.
#pragma once

#include <baton/app/parameters.hpp>

#include <span>

namespace baton::detail {

/// Gives true when an edit needs the sample to be set up again.
bool draw_controls(Parameters& parameters);

/// A drop-down list. Gives the choice that the user has just made.
std::optional<std::size_t> drop_down(std::span<const std::string> choices,
                                     const std::string& current);

} // namespace baton::detail
