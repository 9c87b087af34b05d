// Private to interop/: what an Interop and its resources hold in common.
#pragma once

#include <baton/interop/interop.hpp>

#include <map>

namespace baton::detail {

class Resource;

class Bridge {
public:
    Bridge(const gl::Context& gl_context, const Device& compute_device, std::optional<Route> named,
           Notify notify);

    /// Tries the route the first time that it is asked.
    const std::optional<std::string>& obstacle(Route wanted);
    /// Throws `unavailable` if the route has an obstacle.
    void require(Route wanted);
    /// Takes the copy route from now on and says why, or throws if `route` was asked for by name.
    void fall_back(std::string_view cause);

    void add(const std::shared_ptr<Resource>& resource);
    std::vector<std::shared_ptr<Resource>> resources() const;

    const gl::Context context;
    const Device device;
    Route route = Route::copy;
    bool route_is_named;
    std::unique_ptr<StageTimer> host_timer, gl_timer;

private:
    Notify notify_;
    std::map<Route, std::optional<std::string>> obstacles_;
    std::vector<std::weak_ptr<Resource>> resources_;
};

} // namespace baton::detail
