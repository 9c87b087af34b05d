#pragma once

#include <functional>
#include <string_view>

namespace baton {

/// Receives what the user should know though nothing failed, such as a fallback and its remedy.
using Notify = std::function<void(std::string_view)>;

/// The default `Notify`: one line on standard error, after "baton: ".
void print_notice(std::string_view text);

} // namespace baton
