#include <baton/gl/current.hpp>

#include <EGL/egl.h>

// From <GL/glx.h>, which would bring in all of Xlib and a second GL header.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* glXGetCurrentContext();
void* glXGetCurrentDisplay();
unsigned long glXGetCurrentDrawable();
unsigned long glXGetCurrentReadDrawable();
int glXMakeContextCurrent(void* display, unsigned long draw, unsigned long read, void* context);
}
// NOLINTEND(readability-identifier-naming)

namespace baton::gl {
namespace {

thread_local bool has_exited = false;

/// A thread's own objects end before any static, and before any driver's handler runs.
struct ExitWatch {
    ~ExitWatch() { has_exited = true; }
};

[[maybe_unused]] const bool watching = []() noexcept {
    thread_local const ExitWatch watch;
    return true;
}();

} // namespace

bool exiting() {
    return has_exited;
}

void* current_handle() {
    void* const egl = eglGetCurrentContext();
    return egl ? egl : glXGetCurrentContext();
}

void release_current() {
    if (eglGetCurrentContext())
        eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (glXGetCurrentContext()) glXMakeContextCurrent(glXGetCurrentDisplay(), 0, 0, nullptr);
}

SetAside::SetAside(bool comes_back) {
    if (!comes_back) return;
    egl_ = eglGetCurrentContext();
    glx_ = glXGetCurrentContext();
    if (egl_) {
        display_ = eglGetCurrentDisplay();
        draw_ = reinterpret_cast<unsigned long>(eglGetCurrentSurface(EGL_DRAW));
        read_ = reinterpret_cast<unsigned long>(eglGetCurrentSurface(EGL_READ));
    } else if (glx_) {
        display_ = glXGetCurrentDisplay();
        draw_ = glXGetCurrentDrawable();
        read_ = glXGetCurrentReadDrawable();
    }
}

SetAside::~SetAside() {
    release_current();
    if (egl_)
        eglMakeCurrent(display_, reinterpret_cast<EGLSurface>(draw_),
                       reinterpret_cast<EGLSurface>(read_), egl_);
    else if (glx_)
        glXMakeContextCurrent(display_, draw_, read_, glx_);
}

} // namespace baton::gl
