// Private to interop/: decides which route each resource takes.
#pragma once

#include <baton/interop/detail/routes/transport.hpp>

#include <map>

namespace baton::detail {

/// What a resource's owner has declared.
struct Intent {
    Access access = Access::read_write;
    int latency = 0;
    std::optional<Route> route;
    bool borrowed = false;

    bool suits_export() const { return access == Access::write && !borrowed; }
};

/// How the router learns about the machine. It asks each question once at most.
struct Trials {
    /// Why a route cannot work; nothing if it does.
    std::function<std::optional<std::string>(Route)> obstacle;
    std::function<double(Route, Load)> microseconds;
};

class Router {
public:
    /// `on_fallback` is told why, once, if data must be copied for want of the map route.
    Router(Trials trials, std::optional<Route> named, std::optional<int> ring_depth,
           Notify on_fallback);

    const std::optional<std::string>& obstacle(Route route);
    /// Throws `unavailable` if the route has an obstacle.
    void require(Route route);

    std::optional<Route> named() const { return named_; }
    void name(Route route);
    /// The route of resources that do not take `export`.
    Route direct();

    /// Throws if the resource names a route that cannot serve it.
    Choice choose(const Intent& intent, std::string_view label, Load load = {});
    /// Rules out a route that failed for one resource. False if there is no other to turn to,
    /// because it is the last or was asked for by name.
    bool give_up(Route route, const Intent& intent, std::string cause);

private:
    bool clearly_faster(Route challenger, Route holder, Load load);

    Trials trials_;
    std::optional<Route> named_;
    std::optional<int> ring_depth_;
    Notify on_fallback_;
    std::map<Route, std::optional<std::string>> obstacles_;
    std::map<std::pair<Route, Load>, double> microseconds_;
};

} // namespace baton::detail
