#include <baton/app/window.hpp>

#include <baton/app/detail/key_names.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/gl/internal/current.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <mutex>
#include <thread>
#include <utility>

namespace baton {
namespace {

// GLFW's state is process-wide, and a poll on any thread delivers the events of every window.
int glfw_users = 0;

std::unique_lock<std::recursive_mutex> lock_glfw() {
    static std::recursive_mutex mutex;
    return std::unique_lock{mutex};
}

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text ? text : "GLFW gives no reason";
}

bool start_glfw() {
#ifdef GLFW_PLATFORM // Since 3.4. It would try Wayland first, even where only X names a display.
    const bool only_x = environment_flag("DISPLAY") && !environment_flag("WAYLAND_DISPLAY");
    glfwInitHint(GLFW_PLATFORM, only_x && glfwPlatformSupported(GLFW_PLATFORM_X11)
                                    ? GLFW_PLATFORM_X11
                                    : GLFW_ANY_PLATFORM);
#endif
    return glfwInit();
}

bool is_on_wayland() {
#ifdef GLFW_PLATFORM
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return std::string_view{glfwGetVersionString()}.find("Wayland") != std::string_view::npos;
#endif
}

/// Wayland does not say which monitor a window is on, so this is the period of the fastest.
double refresh_us() {
    const auto lock = lock_glfw();
    int count = 0, rate = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i)
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitors[i]))
            rate = max(rate, mode->refreshRate);
    return 1e6 / (rate > 0 ? rate : 60);
}

GLFWwindow* create(const WindowOptions& options) {
    gl::release_current(); // GLFW makes the new context current for a moment.
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); // Scenes are drawn elsewhere, and only shown here.
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !options.size);
#ifdef GLFW_SCALE_FRAMEBUFFER // The same for Wayland, since 3.4.
    glfwWindowHint(GLFW_SCALE_FRAMEBUFFER, !options.size);
#endif
    const IVec2 size = options.size.value_or(IVec2{1280, 720});
    return glfwCreateWindow(size.x, size.y, options.title.c_str(), nullptr, nullptr);
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

/// From GLFW's coordinates to pixels from the bottom left.
Vec2 to_pixels(GLFWwindow* window, double x, double y) {
    IVec2 points{}, pixels{};
    glfwGetWindowSize(window, &points.x, &points.y);
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    return Vec2{float(x), float(points.y - y)} * Vec2(pixels) / Vec2(max(points, IVec2(1)));
}

Vec2 cursor_of(GLFWwindow* window) {
    double x = 0, y = 0;
    glfwGetCursorPos(window, &x, &y);
    return to_pixels(window, x, y);
}

/// The monitor that contains the centre of `rect`, which is (x, y, width, height).
GLFWmonitor* monitor_under(IVec4 rect) {
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        IVec4 area{};
        glfwGetMonitorWorkarea(monitors[i], &area.x, &area.y, &area.z, &area.w);
        const IVec2 at = rect.xy() + IVec2{rect.z, rect.w} / 2 - area.xy();
        if (at.x >= 0 && at.y >= 0 && at.x < area.z && at.y < area.w) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

Window::Library::Library() {
    const auto lock = lock_glfw();
    if (glfw_users == 0 && !start_glfw())
        throw Error{Errc::unavailable, "open a window", "",
                    "there is no display (" + last_glfw_error() + ")"};
    ++glfw_users;
}

Window::Library::~Library() {
    const auto lock = lock_glfw();
    if (--glfw_users == 0 && !gl::exiting()) glfwTerminate();
}

Window::Window(const WindowOptions& options) {
    if (options.size && (options.size->x < 1 || options.size->y < 1))
        throw Error{Errc::bad_argument, "open a window", "", "its size must be 1x1 at least"};
    const auto lock = lock_glfw();
    library_.emplace();
    handle_ = create(options);
    if (!handle_) {
        // Mesa reads these when it connects to the display, so GLFW must start again.
        const std::string cause = last_glfw_error();
        library_.reset();
        set_environment("LIBGL_ALWAYS_SOFTWARE", "1");
        set_environment("GALLIUM_DRIVER", "llvmpipe");
        library_.emplace();
        handle_ = create(options);
        if (!handle_)
            throw Error{
                Errc::unavailable, "open a window", "",
                "the display has no OpenGL 4.5 (" + cause +
                    "); install a newer driver, or libgl1, libglx-mesa0 and libgl1-mesa-dri"};
        options.notify(fmt::format("drawing on llvmpipe, in software: the display's driver has no "
                                   "OpenGL 4.5 ({}). A newer graphics driver would be faster.",
                                   cause));
    }
    make_current();
    context_ = gl::Context::current();
    if (!options.size && context_->is_software()) { // There, pixels take most of the time.
        IVec2 default_size{};
        glfwGetWindowSize(handle_, &default_size.x, &default_size.y);
        glfwSetWindowSize(handle_, default_size.x * 3 / 4, default_size.y * 3 / 4);
    }
    Window::set_vsync(vsync_);
    install_callbacks();
}

Window::~Window() {
    if (gl::exiting()) {
        context_->end();
        return;
    }
    const auto lock = lock_glfw();
    {
        GLFWwindow* const other_window = glfwGetCurrentContext();
        const gl::CurrentContextGuard other{!context_->is_current()};
        make_current();
        context_->end();
        glfwMakeContextCurrent(other_window == handle_ ? nullptr : other_window);
    }
    glfwDestroyWindow(handle_);
}

// Callbacks can fire inside any GLFW call, so they only record events.
void Window::install_callbacks() {
    glfwSetWindowUserPointer(handle_, this);
    input_.move_to(cursor_of(handle_));
    input_.take(); // Discards that move: it only sets the starting position.
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).input_.move_to(to_pixels(window, x, y));
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* window, int entered) {
        owner_of(window).input_.set_hovering(entered != 0);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* window, int button, int action, int) {
        owner_of(window).on_button(button, action == GLFW_PRESS);
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* window, double, double steps) {
        owner_of(window).input_.scroll(float(steps));
    });
    glfwSetKeyCallback(handle_,
                       [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                           owner_of(window).on_key(key, scancode, action, modifiers);
                       });
    glfwSetCharCallback(handle_, [](GLFWwindow* window, unsigned character) {
        const std::u8string text = Path{std::u32string(1, character)}.u8string();
        owner_of(window).input_.type(std::string{text.begin(), text.end()});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
        owner_of(window).input_.drop({paths, paths + count});
    });
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
    if (action == GLFW_RELEASE) input_.release_key(scancode);
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE && captured_) {
        escaped_ = true;
        return;
    }
    const auto has = [&](int modifier) { return (modifiers & modifier) != 0; };
    const char* const letter = glfwGetKeyName(GLFW_KEY_A, 0);
    input_.press_key(
        scancode, detail::name_of_key(key, scancode, glfwGetKeyName(key, scancode), letter),
        {has(GLFW_MOD_CONTROL), has(GLFW_MOD_ALT), has(GLFW_MOD_SHIFT), has(GLFW_MOD_SUPER)});
}

void Window::on_button(int button, bool down) {
    using Buttons = Mouse::Buttons;
    escaped_ &= !down;
    input_.set_button(button == GLFW_MOUSE_BUTTON_LEFT     ? &Buttons::left
                      : button == GLFW_MOUSE_BUTTON_MIDDLE ? &Buttons::middle
                                                           : &Buttons::right,
                      down);
}

void Window::capture_cursor(bool wanted) {
    const auto lock = lock_glfw();
    escaped_ &= wanted;
    if (std::exchange(captured_, wanted && !escaped_) == (wanted && !escaped_)) return;
    glfwSetInputMode(handle_, GLFW_CURSOR, captured_ ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    input_.set_captured(captured_, cursor_of(handle_));
}

void Window::make_current() const {
    if (!context_ || !context_->is_current()) gl::release_current();
    glfwMakeContextCurrent(handle_);
}

void Window::release() {
    glfwMakeContextCurrent(nullptr);
}

Input Window::poll() {
    if (size().y == 0) std::this_thread::sleep_for(std::chrono::milliseconds{50});
    const auto lock = lock_glfw();
    glfwPollEvents();
    return input_.take();
}

bool Window::wants_to_close() const {
    const auto lock = lock_glfw();
    return glfwWindowShouldClose(handle_);
}

IVec2 Window::size() const {
    const auto lock = lock_glfw();
    IVec2 size{};
    if (!glfwGetWindowAttrib(handle_, GLFW_ICONIFIED))
        glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size.x > 0 && size.y > 0 ? size : IVec2{};
}

float Window::content_scale() const {
    const auto lock = lock_glfw();
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale > 0 ? scale : 1;
}

void Window::show(const gl::Framebuffer& picture) {
    context().require("show", picture.label());
    if (!std::exchange(appeared_, true)) {
        const auto lock = lock_glfw();
        glfwShowWindow(handle_);
    }
    const IVec2 size = picture.size();
    glBlitNamedFramebuffer(picture.id(), 0, 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(handle_);
    if (vsync_ && is_on_wayland()) {
        const double period = refresh_us();
        std::this_thread::sleep_for(
            std::chrono::duration<double, std::micro>{next_refresh_us_ - now_us()});
        next_refresh_us_ = std::max(next_refresh_us_ + period, now_us());
    }
}

void Window::set_title(const std::string& title) {
    const auto lock = lock_glfw();
    glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_fullscreen(bool on) {
    if (on == fullscreen()) return;
    const auto lock = lock_glfw();
    if (on) {
        IVec4 rect{};
        glfwGetWindowPos(handle_, &rect.x, &rect.y);
        glfwGetWindowSize(handle_, &rect.z, &rect.w);
        GLFWmonitor* const monitor = monitor_under(rect);
        if (!monitor) return;
        const GLFWvidmode* const mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
        windowed_rect_ = rect;
    } else {
        const IVec4 rect = *std::exchange(windowed_rect_, std::nullopt);
        glfwSetWindowMonitor(handle_, nullptr, rect.x, rect.y, rect.z, rect.w, GLFW_DONT_CARE);
    }
    set_vsync(vsync_); // Some drivers forget it.
}

void Window::set_vsync(bool on) {
    context().require("set vsync");
    // On Wayland, a swap with vsync blocks for as long as the window is hidden. Nothing tears
    // there, so `show` keeps the pace instead.
    glfwSwapInterval(on && !is_on_wayland() ? 1 : 0);
    vsync_ = on;
}

} // namespace baton
