#pragma once

#include <baton/app/input.hpp>

namespace baton::detail {

/// Gives the current ImGui context a frame's input, where there is no GLFW window to do that.
void feed_imgui(const Input& input, float picture_height);

} // namespace baton::detail
