#include <baton/interop/interop.hpp>

#include <baton/interop/detail/gl_clock.hpp>
#include <baton/interop/detail/interop_state.hpp>
#include <baton/interop/detail/resource.hpp>

#include <algorithm>
#include <utility>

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
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the attempt below reports it
        }
    }
    return Device{wanted};
}

} // namespace

Interop::Interop(const gl::Context& context, const InteropOptions& options)
    : state_(std::make_shared<detail::InteropState>(context, open_for(context, options), options)) {
}

Interop::Interop(const gl::Context& context, const Device& device, std::optional<Route> route,
                 Notify notify)
    : state_(std::make_shared<detail::InteropState>(
          context, device, InteropOptions{{.notify = std::move(notify)}, route})) {}

const gl::Context& Interop::context() const {
    return state_->context;
}

const Device& Interop::device() const {
    return state_->device;
}

Route Interop::route() const {
    if (const std::optional<Route> named = state_->router.requested()) return *named;
    return uses(Route::exported) ? Route::exported : state_->router.default_route();
}

bool Interop::uses(Route route) const {
    return std::ranges::any_of(state_->resources(),
                               [&](const auto& resource) { return resource->takes(route); });
}

std::optional<std::string> Interop::obstacle(Route route) const {
    return state_->router.why_unavailable(route);
}

void Interop::switch_to(Route route) const {
    state_->router.require(route);
    const auto resources = state_->resources();
    for (const auto& resource : resources) resource->require_idle("change the route of");
    const auto suits = [](const auto& resource) { return resource->options().suits_export(); };
    if (route == Route::exported && !resources.empty() && std::ranges::none_of(resources, suits))
        throw Error{Errc::unsupported, "use route", "export",
                    "it serves resources declared with Access::write alone, and there are none"};
    state_->router.request(route);
    for (const auto& resource : resources) resource->update_route();
}

void Interop::drain() const {
    context().require("drain");
    for (const auto& resource : state_->resources())
        if (!resource->mapping) resource->transport().drain();
}

void Interop::drain_idle() const {
    context().require("drain");
    for (const auto& resource : state_->resources())
        if (!std::exchange(resource->recently_mapped, false) && !resource->mapping)
            resource->transport().drain();
}

void Interop::allow_lag(bool allowed) const {
    state_->allows_lag = allowed;
    if (!allowed) drain();
}

void Interop::time_into(const std::shared_ptr<Timeline>& timeline) const {
    state_->timers = {};
    if (!timeline) return;
    state_->timers.host = std::make_shared<StageTimer>(timeline, Track::cpu, make_host_clock());
    state_->timers.gl =
        std::make_shared<StageTimer>(timeline, Track::gl, detail::make_gl_clock(context()));
}

StageTimer::Scope Interop::time_gl(std::string_view label) const {
    context().require("time", label);
    return {state_->timers.gl.get(), label};
}

StageTimer::Scope Interop::time_host(std::string_view label) const {
    return {state_->timers.host.get(), label};
}

void Interop::collect_timings(bool wait) const {
    for (StageTimer* timer : {state_->timers.host.get(), state_->timers.gl.get()}) {
        if (timer && wait)
            timer->finish();
        else if (timer)
            timer->collect();
    }
}

detail::InteropTimers& detail::timers_of(const Interop& interop) {
    return interop.state()->timers;
}

} // namespace baton
