// Decides which route each resource takes.
#pragma once

#include <baton/interop/detail/routes/transport.hpp>

#include <map>

namespace baton::detail {

/// What a resource's owner has declared about its use.
struct ResourceOptions {
    Access access = Access::read_write;
    int latency = 0;
    std::optional<Route> route;
    bool borrowed = false;

    bool suits_export() const { return access == Access::write && !borrowed; }
};

/// How the router tests and times the routes. The router caches each answer.
struct RouteProbes {
    /// Why a route cannot work; nothing if it does.
    std::function<std::optional<std::string>(Route)> why_unavailable;
    std::function<double(Route, Payload)> microseconds;
};

class Router {
public:
    /// `on_fallback` is called once, with the cause, if data must be copied because the map route
    /// does not work.
    Router(RouteProbes probes, std::optional<Route> requested, std::optional<int> ring_depth,
           Notify on_fallback);

    const std::optional<std::string>& why_unavailable(Route route);
    /// Throws `unavailable` if the route cannot work.
    void require(Route route);

    std::optional<Route> requested() const { return requested_; }
    void request(Route route);
    /// The route of resources that do not take `export`.
    Route default_route();

    /// Throws if the resource names a route that cannot serve it.
    RouteChoice choose(const ResourceOptions& options, std::string_view label,
                       Payload payload = {});
    /// Rules out a route that failed for one resource. False if there is no fallback, because the
    /// route is `copy` or was asked for by name.
    bool rule_out(Route route, const ResourceOptions& options, std::string cause);

private:
    bool clearly_faster(Route candidate, Route baseline, Payload payload);

    RouteProbes probes_;
    std::optional<Route> requested_;
    std::optional<int> ring_depth_;
    Notify on_fallback_;
    std::map<Route, std::optional<std::string>> why_unavailable_;
    std::map<std::pair<Route, Payload>, double> microseconds_;
};

} // namespace baton::detail
