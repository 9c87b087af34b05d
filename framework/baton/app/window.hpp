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

/// Where browsers can reach a program, in place of a window.
struct ServeOptions {
    int port = 0;                   ///< 0 takes any free one.
    std::string host = "127.0.0.1"; ///< Any other lets other machines in, with no encryption.
    bool announce = true;           ///< Whether to give notice of the address.
};

namespace detail {

/// What a frame loop needs of a window, on the desktop or in a browser. `Window` documents each.
class Display {
public:
    virtual ~Display() = default;

    virtual Input poll() = 0;
    virtual bool wants_to_close() const = 0;
    virtual IVec2 size() const = 0;
    virtual float content_scale() const = 0;
    virtual void show(const gl::Framebuffer& picture) = 0;
    virtual void set_title(const std::string& title) = 0;
    virtual void capture_cursor(bool wanted) = 0;
    virtual bool fullscreen() const = 0;
    virtual void set_fullscreen(bool on) = 0;
    virtual bool vsync() const = 0;
    virtual void set_vsync(bool on) = 0;
};

} // namespace detail

/// A window with an OpenGL 4.5 context, which starts out current. It appears with its first
/// picture. For one thread at a time; only the main one, if the program calls GLFW too.
class Window : public detail::Display {
public:
    /// Throws `unavailable` if there is no display. If the display's GL is too old, it draws on
    /// llvmpipe instead, with a notice.
    explicit Window(const WindowOptions& options = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    const gl::Context& context() const { return *context_; }
    void make_current() const;
    /// Leaves this thread with no window's context, so that another can make it current.
    static void release();
    GLFWwindow* handle() const { return handle_; }

    /// What has happened since the last call. While minimised it first rests a moment.
    Input poll() override;
    bool wants_to_close() const override;
    /// In pixels; 0 by 0 while minimised.
    IVec2 size() const override;
    /// The desktop's scale factor for text, such as 2 on a high-DPI display.
    float content_scale() const override;

    void show(const gl::Framebuffer& picture) override;
    void set_title(const std::string& title) override;

    /// Hides the cursor and keeps it in the window. Esc frees it until the next click.
    void capture_cursor(bool wanted) override;

    bool fullscreen() const override { return windowed_rect_.has_value(); }
    void set_fullscreen(bool on) override;
    bool vsync() const override { return vsync_; }
    void set_vsync(bool on) override;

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
    double next_refresh_us_ = 0;
    bool vsync_ = true, appeared_ = false, captured_ = false, escaped_ = false;
};

} // namespace baton
