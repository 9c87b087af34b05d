#include <baton/app/detail/output/context_owner.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton::detail {

ContextOwner::ContextOwner(const ContextOwnerOptions& options) {
    if (!options.headless) {
        try {
            window_.emplace(options.window);
            return;
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            options.window.notify(fmt::format("running without a window: {}{}.", error.cause(),
                                              options.notice_suffix));
        }
    }
    headless_.emplace(options.headless_options);
}

const gl::Context& ContextOwner::context() const {
    return window_ ? window_->context() : headless_.value().context();
}

void ContextOwner::make_current() const {
    window_ ? window_->make_current() : headless_.value().make_current();
}

void ContextOwner::release() const {
    if (context().is_current()) window_ ? Window::release() : headless_.value().release();
}

} // namespace baton::detail
