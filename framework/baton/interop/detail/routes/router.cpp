#include <baton/interop/detail/routes/router.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace baton::detail {

Router::Router(Trials trials, std::optional<Route> named, std::optional<int> ring_depth,
               Notify on_fallback)
    : trials_(std::move(trials)), ring_depth_(ring_depth), on_fallback_(std::move(on_fallback)) {
    if (ring_depth && (*ring_depth < shallowest_ring || *ring_depth > deepest_ring))
        throw Error{Errc::bad_argument, "use ring depth", std::to_string(*ring_depth),
                    fmt::format("give {} to {}", shallowest_ring, deepest_ring)};
    if (named)
        name(*named);
    else
        direct(); // So that any notice comes at the start.
}

const std::optional<std::string>& Router::obstacle(Route route) {
    if (!obstacles_.contains(route)) obstacles_.emplace(route, trials_.obstacle(route));
    return obstacles_[route];
}

void Router::require(Route route) {
    if (const auto& cause = obstacle(route))
        throw Error{Errc::unavailable, "use route", to_string(route), *cause};
}

void Router::name(Route route) {
    require(route);
    named_ = route;
}

bool Router::clearly_faster(Route challenger, Route holder, Load load) {
    // A few sizes stand for all, so that trials stay rare and short.
    constexpr Index smallest = 1 << 20, largest = 16 << 20;
    load.bytes = load.bytes <= smallest       ? smallest
                 : load.bytes <= 4 * smallest ? 4 * smallest
                                              : largest;
    const auto time = [&](Route route) {
        const std::pair key{route, load};
        if (!microseconds_.contains(key))
            microseconds_.emplace(key, trials_.microseconds(route, load));
        return microseconds_[key];
    };
    // A short trial is noisy, and the choice should not change from one run to the next.
    constexpr double margin = 0.8;
    return time(challenger) < margin * time(holder);
}

Route Router::direct() {
    if (named_ && named_ != Route::exported) return *named_;
    if (const auto& cause = obstacle(Route::map)) {
        if (const Notify notify = std::exchange(on_fallback_, nullptr)) notify(*cause);
        return Route::copy;
    }
    return clearly_faster(Route::copy, Route::map, {}) ? Route::copy : Route::map;
}

Choice Router::choose(const Intent& intent, std::string_view label, Load load) {
    if (intent.latency < 0)
        throw Error{Errc::bad_argument, "create", label, "its latency is negative"};
    if (intent.route == Route::exported && !intent.suits_export())
        throw Error{Errc::unsupported, "use route export for", label,
                    intent.borrowed ? "export cannot serve a borrowed object"
                                    : "export serves Access::write alone"};
    const int allowed_depth = 2 * std::clamp(intent.latency, 1, deepest_ring / 2) + 1;
    const int depth = ring_depth_.value_or(allowed_depth);
    if (intent.route) {
        require(*intent.route);
        return {*intent.route, depth};
    }
    if (named_ == Route::exported && intent.suits_export()) return {Route::exported, depth};
    if (!named_ && intent.suits_export() && intent.latency > 0 && !obstacle(Route::exported) &&
        clearly_faster(Route::exported, direct(), load))
        return {Route::exported, std::min(depth, allowed_depth)};
    return {direct()};
}

bool Router::give_up(Route route, const Intent& intent, std::string cause) {
    if (route == Route::copy || route == named_ || intent.route) return false;
    obstacles_[route] = std::move(cause);
    return true;
}

} // namespace baton::detail
