#include <baton/app/detail/output/screen.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton::detail {

Screen::Screen(const ScreenOptions& options) {
    if (!options.headless) {
        try {
            window_.emplace(options.window);
            return;
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            options.window.notify(
                fmt::format("running without a window: {}{}.", error.cause(), options.advice));
        }
    }
    headless_.emplace(options.without_window);
}

const gl::Context& Screen::context() const {
    return window_ ? window_->context() : headless_.value().context();
}

void Screen::make_current() const {
    window_ ? window_->make_current() : headless_.value().make_current();
}

} // namespace baton::detail
