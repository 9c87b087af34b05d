#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace baton {

/// How data passes between kernels and GL. Code that uses a shared resource is the same on each.
enum class Route {
    map,      ///< GL owns the storage, and CUDA maps it. Both must be on one GPU.
    exported, ///< CUDA owns a ring that GL imports. For `write` alone, and GL shows it late.
    copy,     ///< Through host memory that GL has mapped. Always works.
};

inline constexpr std::array all_routes{Route::map, Route::exported, Route::copy};

/// The limits on the export route's ring depth. At a depth of 2L + 1, GL is L mappings behind.
inline constexpr int shallowest_ring = 3, deepest_ring = 65;

/// "map", "export" or "copy".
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
