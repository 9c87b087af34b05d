#include <baton/interop/detail/interop_state.hpp>

#include <baton/interop/detail/routes/probe.hpp>
#include <baton/interop/internal/remedy.hpp>

#include <fmt/core.h>

namespace baton::detail {
namespace {

RouteProbes make_probes(const gl::Context& context, const Device& device) {
    context.require("share with GL");
    const auto why_unavailable = [=](Route route) -> std::optional<std::string> {
        if (route == Route::copy) return std::nullopt;
        if (device.backend() == Backend::cpu)
            return "it needs CUDA, and kernels are running on the CPU";
        context.require("try route", to_string(route));
        try {
            verify_route(route, context, device);
            return std::nullopt;
        } catch (const Error& error) {
            return fmt::format("{} cannot share memory with GL on {} by {} ({})", device.name(),
                               context.renderer(), context.vendor(), error.cause());
        }
    };
    return {why_unavailable, [=](Route route, Payload payload) {
                return time_route(route, payload, context, device);
            }};
}

Notify announce_copying(const gl::Context& context, const Device& device, const Notify& notify) {
    if (device.backend() == Backend::cpu) return [](std::string_view /*expected*/) {};
    return [=](std::string_view cause) {
        notify(fmt::format("copying through host memory: {}. {}", cause,
                           sharing_remedy(context.vendor(), context.renderer())));
    };
}

template <class T>
std::vector<std::shared_ptr<T>> lock_all(const std::vector<std::weak_ptr<T>>& all) {
    std::vector<std::shared_ptr<T>> found;
    for (const auto& weak : all)
        if (auto strong = weak.lock()) found.push_back(std::move(strong));
    return found;
}

template <class T> void track(std::vector<std::weak_ptr<T>>& all, const std::shared_ptr<T>& one) {
    std::erase_if(all, [](const auto& old) { return old.expired(); });
    all.push_back(one);
}

} // namespace

InteropState::InteropState(const gl::Context& gl_context, const Device& compute_device,
                           const InteropOptions& options)
    : context(gl_context), device(compute_device),
      router(make_probes(context, device), options.route, options.ring_depth,
             announce_copying(context, device, options.device.notify)) {}

void InteropState::add(const std::shared_ptr<Resource>& resource) {
    track(resources_, resource);
}

std::vector<std::shared_ptr<Resource>> InteropState::resources() const {
    return lock_all(resources_);
}

std::shared_ptr<BorrowedObject> InteropState::borrow(BorrowedObject::Kind kind, unsigned id,
                                                     std::string_view label) {
    for (const auto& borrowed : lock_all(borrowed_objects_))
        if (borrowed->kind == kind && borrowed->id == id && borrowed->change().empty())
            return borrowed;
    auto borrowed = std::make_shared<BorrowedObject>(context, kind, id, label);
    track(borrowed_objects_, borrowed);
    return borrowed;
}

} // namespace baton::detail
