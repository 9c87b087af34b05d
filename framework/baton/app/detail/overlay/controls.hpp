// The overlay's control for each parameter.
#pragma once

#include <baton/app/parameters.hpp>

#include <span>

namespace baton::detail {

/// `slider` draws one with `ImGuiSliderFlags_NoInput`. Ctrl and a click put a box for a number in
/// its place, since ImGui's own drops the characters that it does not know. True if `value`
/// changed.
bool slider_or_box(double& value, bool is_whole, const std::function<bool()>& slider);

/// Gives true when the value has changed.
bool draw_control(Parameter& parameter);
/// Gives true when an edit needs the sample to be set up again.
bool draw_controls(Parameters& parameters);

/// As wide as the panel. True if it was clicked.
bool wide_button(const std::string& text);

/// A drop-down list. Gives the choice that the user has just made.
std::optional<std::size_t> drop_down(std::span<const std::string> choices,
                                     const std::string& current);

} // namespace baton::detail
