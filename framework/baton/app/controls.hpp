// Private to app/: a control for each parameter.
#pragma once

#include <baton/app/parameters.hpp>

#include <span>

namespace baton::detail {

/// Gives true when an edit needs the sample to be set up again.
bool draw_controls(Parameters& parameters);

/// Starts a row with a label, and leaves the rest of it for the next widget.
void label_row(std::string_view label, std::string_view help = {});

/// A drop-down list. Gives the choice that the user has just made.
std::optional<std::size_t> drop_down(std::span<const std::string> choices,
                                     const std::string& current);

} // namespace baton::detail
