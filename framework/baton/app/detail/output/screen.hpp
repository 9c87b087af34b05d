// Private to app/: the GL context of a sample or a viewer.
#pragma once

#include <baton/app/window.hpp>
#include <baton/gl/headless.hpp>

namespace baton::detail {

struct ScreenOptions {
    bool headless = false;
    WindowOptions window{};
    gl::HeadlessOptions without_window{};
    /// Ends the notice that there is no display.
    std::string_view advice{};
};

/// A window, or a headless context where none is wanted or can be had.
class Screen {
public:
    explicit Screen(const ScreenOptions& options);

    const gl::Context& context() const;
    void make_current() const;
    /// Null without one.
    Window* window() { return window_ ? &*window_ : nullptr; }

private:
    std::optional<Window> window_;
    std::optional<gl::HeadlessContext> headless_;
};

} // namespace baton::detail
