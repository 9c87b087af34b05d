#pragma once

#include <array>
#include <string>

namespace baton::detail {

/// In the order in which a shortcut names them.
inline constexpr std::array<std::string_view, 4> modifier_names{"ctrl", "alt", "shift", "super"};

bool is_key_name(std::string_view name);
/// GLFW's code for a character or a named key, or else 0.
int code_of_key(std::string_view name);

/// The name in `Input` of a GLFW key. `printed` is what it types, and `letter` what the key of a US
/// layout's A types; either may be null.
std::string name_of_key(int key, int scancode, const char* printed, const char* letter);

} // namespace baton::detail
