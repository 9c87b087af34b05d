#pragma once

#include <optional>
#include <string_view>

namespace baton {

/// How data passes between kernels and GL. Code that uses a shared resource is the same on each.
enum class Route {
    map,  ///< GL owns the storage, and CUDA maps it. Both must be on one GPU.
    copy, ///< Through host memory that GL has mapped. Always works.
};

std::string_view to_string(Route route);
/// Nothing for "auto". Throws `bad_usage`.
std::optional<Route> parse_route(std::string_view text);

/// What kernels do with a resource during one mapping.
enum class Access {
    read,
    write, ///< All of it: the old contents are lost.
    read_write,
};

} // namespace baton
