#include <baton/gl/internal/current.hpp>

#include <baton/gl/detail/libraries.hpp>

namespace baton::gl::inline internal {
namespace {

thread_local bool has_exited = false;

/// Thread-local objects are destroyed before any static, and before any driver's exit handler runs.
struct ExitWatch {
    ~ExitWatch() { has_exited = true; }
};

[[maybe_unused]] const bool watching = []() noexcept {
    thread_local const ExitWatch watch;
    return true;
}();

void* egl_context() {
    return egl() ? egl()->GetCurrentContext() : nullptr;
}

void* glx_context() {
    return glx() ? glx()->GetCurrentContext() : nullptr;
}

} // namespace

bool exiting() {
    return has_exited;
}

void* current_handle() {
    void* const handle = egl_context();
    return handle ? handle : glx_context();
}

auto function_address(const char* name) -> void (*)() {
    return egl_context() ? egl()->GetProcAddress(name) : glx()->GetProcAddress(name);
}

void release_current() {
    if (egl_context())
        egl()->MakeCurrent(egl()->GetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE,
                           EGL_NO_CONTEXT);
    if (glx_context()) glx()->MakeContextCurrent(glx()->GetCurrentDisplay(), 0, 0, nullptr);
}

CurrentContextGuard::CurrentContextGuard(bool restore) {
    if (!restore) return;
    egl_ = egl_context();
    glx_ = glx_context();
    if (egl_) {
        display_ = egl()->GetCurrentDisplay();
        draw_ = reinterpret_cast<std::uintptr_t>(egl()->GetCurrentSurface(EGL_DRAW));
        read_ = reinterpret_cast<std::uintptr_t>(egl()->GetCurrentSurface(EGL_READ));
    } else if (glx_) {
        display_ = glx()->GetCurrentDisplay();
        draw_ = glx()->GetCurrentDrawable();
        read_ = glx()->GetCurrentReadDrawable();
    }
}

CurrentContextGuard::~CurrentContextGuard() {
    release_current();
    if (egl_)
        egl()->MakeCurrent(display_, reinterpret_cast<EGLSurface>(draw_),
                           reinterpret_cast<EGLSurface>(read_), egl_);
    else if (glx_)
        glx()->MakeContextCurrent(display_, draw_, read_, glx_);
}

} // namespace baton::gl::inline internal
