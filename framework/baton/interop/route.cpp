#include <baton/interop/route.hpp>

#include <baton/core/error.hpp>

namespace baton {

std::string_view to_string(Route route) {
    return route == Route::map ? "map" : route == Route::exported ? "export" : "copy";
}

std::optional<Route> parse_route(std::string_view text) {
    if (text == "auto") return std::nullopt;
    for (const Route route : all_routes)
        if (text == to_string(route)) return route;
    throw Error{Errc::bad_usage, "use route", text, "choose auto, map, export or copy"};
}

} // namespace baton
