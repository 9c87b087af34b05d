#pragma once

#include <baton/app/input_collector.hpp>
#include <baton/core/log.hpp>
#include <baton/gl/framebuffer.hpp>

struct GLFWwindow;

namespace baton {

struct WindowOptions {
    std::string title = "Baton";
    /// In pixels. Left empty: 1280x720, or 960x540 on software GL; enlarged on a high-DPI display.
    std::optional<IVec2> size{};
    Notify notify = print_notice;
};

/// A window with an OpenGL 4.5 context, which starts out current. It appears with its first
/// picture. For the main thread only.
class Window {
public:
    /// Throws `unavailable` if there is no display. If the display's GL is too old, it draws on
    /// llvmpipe instead, with a notice.
    explicit Window(const WindowOptions& options = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    const gl::Context& context() const { return *context_; }
    void make_current() const;
    GLFWwindow* handle() const { return handle_; }

    /// What has happened since the last call. While minimised it waits a moment for events.
    Input poll();
    bool wants_to_close() const;
    /// In pixels; 0 by 0 while minimised.
    IVec2 size() const;
    /// The desktop's scale factor for text, such as 2 on a high-DPI display.
    float content_scale() const;

    void show(const gl::Framebuffer& picture);
    void set_title(const std::string& title);

    /// Hides the cursor and keeps it in the window. Esc frees it until the next click.
    void capture_cursor(bool wanted);

    bool fullscreen() const { return windowed_rect_.has_value(); }
    void set_fullscreen(bool on);
    bool vsync() const { return vsync_; }
    void set_vsync(bool on);

private:
    /// Keeps GLFW initialised while any window exists.
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    void install_callbacks();
    void on_key(int key, int scancode, int action, int modifiers);
    void on_button(int button, bool down);

    std::optional<Library> library_;
    GLFWwindow* handle_ = nullptr;
    std::optional<gl::Context> context_;
    detail::InputCollector input_;
    std::optional<IVec4> windowed_rect_;
    bool vsync_ = true, appeared_ = false, captured_ = false, escaped_ = false;
};

} // namespace baton
