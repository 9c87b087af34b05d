#include <baton/interop/interop.hpp>

#include <baton/gl/clock.hpp>
#include <baton/interop/bridge.hpp>
#include <baton/interop/resource.hpp>

namespace baton {
namespace {

Device open_for(const gl::Context& context, const InteropOptions& options) {
    context.require("share with GL");
    DeviceOptions wanted = options.device;
    // A named route that needs CUDA must fail without it, not announce a fallback first.
    if (!wanted.backend && options.route.value_or(Route::copy) != Route::copy)
        wanted.backend = Backend::cuda;
    if (wanted.backend == Backend::cpu || wanted.index) return Device{wanted};

    if (const std::optional<int> index = detail::cuda_device_of_gl(wanted.driver)) {
        try {
            return Device{{.backend = Backend::cuda, .index = index, .driver = wanted.driver}};
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the wider search says why
        }
    }
    return Device{wanted};
}

} // namespace

Interop::Interop(const gl::Context& context, const InteropOptions& options)
    : Interop(context, open_for(context, options), options.route, options.device.notify) {}

Interop::Interop(const gl::Context& context, const Device& device, std::optional<Route> route,
                 Notify notify)
    : bridge_(std::make_shared<detail::Bridge>(context, device, route, std::move(notify))) {}

const gl::Context& Interop::context() const {
    return bridge_->context;
}

const Device& Interop::device() const {
    return bridge_->device;
}

Route Interop::route() const {
    return bridge_->route;
}

std::optional<std::string> Interop::obstacle(Route route) const {
    return bridge_->obstacle(route);
}

void Interop::switch_to(Route route) const {
    bridge_->require(route);
    const auto resources = bridge_->resources();
    for (const auto& resource : resources) resource->require_idle("change the route of");
    bridge_->route = route;
    bridge_->route_is_named = true;
    for (const auto& resource : resources) resource->follow_route();
}

void Interop::time_into(const std::shared_ptr<Timeline>& timeline) const {
    bridge_->host_timer.reset();
    bridge_->gl_timer.reset();
    if (!timeline) return;
    bridge_->host_timer = std::make_unique<StageTimer>(timeline, Track::cpu, make_host_clock());
    bridge_->gl_timer = std::make_unique<StageTimer>(
        timeline, Track::gl, gl::make_clock(context(), timeline->tracing()));
}

StageTimer::Scope Interop::time_gl(std::string_view label) const {
    context().require("time", label);
    return {bridge_->gl_timer.get(), label};
}

StageTimer::Scope Interop::time_host(std::string_view label) const {
    return {bridge_->host_timer.get(), label};
}

void Interop::collect_timings(bool wait) const {
    for (StageTimer* timer : {bridge_->host_timer.get(), bridge_->gl_timer.get()}) {
        if (timer && wait)
            timer->finish();
        else if (timer)
            timer->collect();
    }
}

} // namespace baton
