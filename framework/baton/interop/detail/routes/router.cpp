#include <baton/interop/detail/routes/router.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace baton::detail {

Router::Router(RouteProbes probes, std::optional<Route> requested, std::optional<int> ring_depth,
               Notify on_fallback)
    : probes_(std::move(probes)), ring_depth_(ring_depth), on_fallback_(std::move(on_fallback)) {
    if (ring_depth && (*ring_depth < shallowest_ring || *ring_depth > deepest_ring))
        throw Error{Errc::bad_argument, "use ring depth", std::to_string(*ring_depth),
                    fmt::format("give {} to {}", shallowest_ring, deepest_ring)};
    if (requested)
        request(*requested);
    else
        default_route(); // So that any notice comes at the start.
}

const std::optional<std::string>& Router::why_unavailable(Route route) {
    if (!why_unavailable_.contains(route))
        why_unavailable_.emplace(route, probes_.why_unavailable(route));
    return why_unavailable_[route];
}

void Router::require(Route route) {
    if (const auto& cause = why_unavailable(route))
        throw Error{Errc::unavailable, "use route", to_string(route), *cause};
}

void Router::request(Route route) {
    require(route);
    requested_ = route;
}

bool Router::clearly_faster(Route candidate, Route baseline, Payload payload) {
    // Sizes are rounded to one of three, so that measurements stay rare and short.
    constexpr Index smallest = 1 << 20, largest = 16 << 20;
    payload.bytes = payload.bytes <= smallest       ? smallest
                    : payload.bytes <= 4 * smallest ? 4 * smallest
                                                    : largest;
    const auto time = [&](Route route) {
        const std::pair key{route, payload};
        if (!microseconds_.contains(key))
            microseconds_.emplace(key, probes_.microseconds(route, payload));
        return microseconds_[key];
    };
    // A short measurement is noisy, and the choice should not change from one run to the next.
    constexpr double margin = 0.8;
    return time(candidate) < margin * time(baseline);
}

Route Router::default_route() {
    if (requested_ && requested_ != Route::exported) return *requested_;
    if (const auto& cause = why_unavailable(Route::map)) {
        if (const Notify notify = std::exchange(on_fallback_, nullptr)) notify(*cause);
        return Route::copy;
    }
    return clearly_faster(Route::copy, Route::map, {}) ? Route::copy : Route::map;
}

RouteChoice Router::choose(const ResourceOptions& options, std::string_view label,
                           Payload payload) {
    if (options.latency < 0)
        throw Error{Errc::bad_argument, "create", label, "its latency is negative"};
    if (options.route == Route::exported && !options.suits_export())
        throw Error{Errc::unsupported, "use route export for", label,
                    options.borrowed ? "export cannot serve a borrowed object"
                                     : "export serves Access::write alone"};
    const int allowed_depth = 2 * std::clamp(options.latency, 1, deepest_ring / 2) + 1;
    const int depth = ring_depth_.value_or(allowed_depth);
    if (options.route) {
        require(*options.route);
        return {*options.route, depth};
    }
    if (requested_ == Route::exported && options.suits_export()) return {Route::exported, depth};
    if (!requested_ && options.suits_export() && options.latency > 0 &&
        !why_unavailable(Route::exported) &&
        clearly_faster(Route::exported, default_route(), payload))
        return {Route::exported, std::min(depth, allowed_depth)};
    return {default_route()};
}

bool Router::rule_out(Route route, const ResourceOptions& options, std::string cause) {
    if (route == Route::copy || route == requested_ || options.route) return false;
    why_unavailable_[route] = std::move(cause);
    return true;
}

} // namespace baton::detail
