#pragma once

#include <string_view>

namespace baton::detail {

/// The file of the font for titles and the overlay. Empty if Baton was built without one.
std::string_view built_in_font();

} // namespace baton::detail
