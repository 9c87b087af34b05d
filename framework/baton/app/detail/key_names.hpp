#pragma once

#include <array>
#include <string>

namespace baton::detail {

/// In the order in which a shortcut names them.
inline constexpr std::array<std::string_view, 4> modifier_names{"ctrl", "alt", "shift", "super"};

/// The name in `Input` of a GLFW key. `printed` is what it types, and `letter` what the key of a US
/// layout's A types; either may be null.
std::string name_of_key(int key, int scancode, const char* printed, const char* letter);

} // namespace baton::detail
