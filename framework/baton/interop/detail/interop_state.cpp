#include <baton/interop/detail/interop_state.hpp>

#include <baton/interop/detail/routes/trial.hpp>
#include <baton/interop/remedy.hpp>

#include <fmt/core.h>

namespace baton::detail {
namespace {

Trials trials_of(const gl::Context& context, const Device& device) {
    context.require("share with GL");
    const auto obstacle = [=](Route route) -> std::optional<std::string> {
        if (route == Route::copy) return std::nullopt;
        if (device.backend() == Backend::cpu)
            return "it needs CUDA, and kernels are running on the CPU";
        context.require("try route", to_string(route));
        try {
            prove_route(route, context, device);
            return std::nullopt;
        } catch (const Error& error) {
            return fmt::format("{} cannot share memory with GL on {} by {} ({})", device.name(),
                               context.renderer(), context.vendor(), error.cause());
        }
    };
    return {obstacle,
            [=](Route route, Load load) { return time_route(route, load, context, device); }};
}

Notify announce_copying(const gl::Context& context, const Device& device, const Notify& notify) {
    if (device.backend() == Backend::cpu) return [](std::string_view /*expected*/) {};
    return [=](std::string_view cause) {
        notify(fmt::format("copying through host memory: {}. {}", cause,
                           sharing_remedy(context.vendor(), context.renderer())));
    };
}

template <class T> std::vector<std::shared_ptr<T>> alive(const std::vector<std::weak_ptr<T>>& all) {
    std::vector<std::shared_ptr<T>> found;
    for (const auto& weak : all)
        if (auto strong = weak.lock()) found.push_back(std::move(strong));
    return found;
}

template <class T>
void remember(std::vector<std::weak_ptr<T>>& all, const std::shared_ptr<T>& one) {
    std::erase_if(all, [](const auto& old) { return old.expired(); });
    all.push_back(one);
}

} // namespace

Bridge::Bridge(const gl::Context& gl_context, const Device& compute_device,
               const InteropOptions& options)
    : context(gl_context), device(compute_device),
      router(trials_of(context, device), options.route, options.ring_depth,
             announce_copying(context, device, options.device.notify)) {}

void Bridge::add(const std::shared_ptr<Resource>& resource) {
    remember(resources_, resource);
}

std::vector<std::shared_ptr<Resource>> Bridge::resources() const {
    return alive(resources_);
}

std::shared_ptr<Loan> Bridge::borrow(Loan::Kind kind, unsigned id, std::string_view label) {
    for (const auto& loan : alive(loans_))
        if (loan->kind == kind && loan->id == id && loan->change().empty()) return loan;
    auto loan = std::make_shared<Loan>(context, kind, id, label);
    remember(loans_, loan);
    return loan;
}

} // namespace baton::detail
