#include <baton/interop/bridge.hpp>

#include <baton/core/error.hpp>
#include <baton/interop/link.hpp>
#include <baton/interop/remedy.hpp>

#include <fmt/core.h>

namespace baton::detail {
namespace {

/// Only a real register and map shows that sharing works: error codes do not tell causes apart.
void try_map_route(const gl::Context& context, const Device& device) {
    const std::unique_ptr<Link> link = make_map_link(context, device, BufferSpec{256}, "trial");
    Queue queue{device};
    const std::array links{link.get()};
    map_together(links, queue, "trial");
    unmap_together(links, queue, "trial");
}

} // namespace

Bridge::Bridge(const gl::Context& gl_context, const Device& compute_device,
               std::optional<Route> named, Notify notify)
    : context(gl_context), device(compute_device), route_is_named(named.has_value()),
      notify_(std::move(notify)) {
    context.require("share with GL");
    if (named) require(*named);
    route = named.value_or(device.backend() == Backend::cuda ? Route::map : Route::copy);
    if (const auto& cause = obstacle(route)) fall_back(*cause);
}

const std::optional<std::string>& Bridge::obstacle(Route wanted) {
    if (const auto known = obstacles_.find(wanted); known != obstacles_.end()) return known->second;
    std::optional<std::string> cause;
    if (wanted != Route::copy && device.backend() == Backend::cpu) {
        cause = "it needs CUDA, and kernels are running on the CPU";
    } else if (wanted != Route::copy) {
        context.require("try route", to_string(wanted));
        try {
            try_map_route(context, device);
        } catch (const Error& error) {
            cause = fmt::format("{} cannot share memory with GL on {} by {} ({})", device.name(),
                                context.renderer(), context.vendor(), error.cause());
        }
    }
    return obstacles_[wanted] = cause;
}

void Bridge::require(Route wanted) {
    if (const auto& cause = obstacle(wanted))
        throw Error{Errc::unavailable, "use route", to_string(wanted), *cause};
}

void Bridge::fall_back(std::string_view cause) {
    if (route_is_named) throw Error{Errc::unavailable, "use route", to_string(route), cause};
    route = Route::copy;
    notify_(fmt::format("copying through host memory: {}. {}", cause,
                        sharing_remedy(context.vendor(), context.renderer())));
}

void Bridge::add(const std::shared_ptr<Resource>& resource) {
    std::erase_if(resources_, [](const auto& old) { return old.expired(); });
    resources_.push_back(resource);
}

std::vector<std::shared_ptr<Resource>> Bridge::resources() const {
    std::vector<std::shared_ptr<Resource>> alive;
    for (const auto& weak : resources_)
        if (auto resource = weak.lock()) alive.push_back(std::move(resource));
    return alive;
}

} // namespace baton::detail
