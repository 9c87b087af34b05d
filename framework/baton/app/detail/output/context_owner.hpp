// The GL context of a sample or a viewer.
#pragma once

#include <baton/app/window.hpp>
#include <baton/gl/headless.hpp>

namespace baton::detail {

struct ContextOwnerOptions {
    bool headless = false;
    WindowOptions window{};
    gl::HeadlessOptions headless_options{};
    /// Appended to the notice that there is no display.
    std::string_view notice_suffix{};
};

/// Owns a window, or a headless context if that is requested or no window can be opened.
class ContextOwner {
public:
    explicit ContextOwner(const ContextOwnerOptions& options);

    const gl::Context& context() const;
    void make_current() const;
    void release() const;
    /// Null when headless.
    Window* window() { return window_ ? &*window_ : nullptr; }

private:
    std::optional<Window> window_;
    std::optional<gl::HeadlessContext> headless_;
};

} // namespace baton::detail
