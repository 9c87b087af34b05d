#include <baton/gl/headless.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/detail/libraries.hpp>
#include <baton/gl/internal/current.hpp>

#include <EGL/eglext.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace baton::gl {
namespace {

template <class Function> Function extension(const char* name) {
    return reinterpret_cast<Function>(egl()->GetProcAddress(name));
}

/// The machine's EGL devices, in order of preference.
std::vector<EGLDeviceEXT> ranked_devices(const HeadlessOptions& options) {
    const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto text = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const auto attribute = extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (!list || !text || !attribute || !list(EGLint(devices.size()), devices.data(), &count))
        return {};
    devices.resize(count);

    const auto rank = [&](EGLDeviceEXT device) {
        const char* const found = text(device, EGL_EXTENSIONS);
        const std::string_view extensions = found ? found : "";
        if (extensions.find("EGL_MESA_device_software") != std::string_view::npos) return 4;
        if (extensions.find("EGL_NV_device_cuda") == std::string_view::npos) return 3;
        EGLAttrib number = -1;
        if (!attribute(device, EGL_CUDA_DEVICE_NV, &number)) return 2; // Hidden from CUDA.
        return number == options.cuda_device.value_or(0) ? 0 : 1;
    };
    std::ranges::sort(devices, {},
                      [&](EGLDeviceEXT device) { return std::pair{rank(device), device}; });
    return devices;
}

/// Makes a context current, even in place of a window's.
bool force_current(EGLDisplay display, EGLContext handle) {
    if (!egl()->GetCurrentContext()) release_current();
    return egl()->BindAPI(EGL_OPENGL_API) &&
           egl()->MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle);
}

} // namespace

HeadlessContext::HeadlessContext(const HeadlessOptions& options) {
    constexpr std::string_view action = "start OpenGL without a display";
    if (!egl())
        throw Error{Errc::unavailable, action, "",
                    "libEGL.so.1 does not open; install the package libegl1, with a GPU driver or "
                    "libgl1-mesa-dri"};
    for (EGLDeviceEXT device : ranked_devices(options))
        if (try_display(egl()->GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)))
            return;
    if (try_display(egl()->GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        return;
    throw Error{Errc::unavailable, action, "",
                "no EGL device gives version 4.5; install a GPU driver, or the packages "
                "libegl-mesa0 and libgl1-mesa-dri"};
}

// Displays are never terminated: all users of a device in the process share one, the host too.
bool HeadlessContext::try_display(void* display) {
    if (!display || !egl()->Initialize(display, nullptr, nullptr) ||
        !egl()->BindAPI(EGL_OPENGL_API))
        return false;
    constexpr std::array wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE,
                                EGL_PBUFFER_BIT, EGL_NONE};
    constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                 EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!egl()->ChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0)
        return false;
    EGLContext handle = egl()->CreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (!handle) return false;
    if (!force_current(display, handle)) {
        egl()->DestroyContext(display, handle);
        return false;
    }
    display_ = display;
    handle_ = handle;
    context_ = Context::current();
    return true;
}

HeadlessContext::~HeadlessContext() {
    if (exiting()) {
        context_->end();
        return;
    }
    {
        const CurrentContextGuard other{current_handle() != handle_};
        force_current(display_, handle_);
        context_->end();
    }
    egl()->DestroyContext(display_, handle_);
}

void HeadlessContext::make_current() const {
    if (!force_current(display_, handle_))
        throw Error{
            Errc::gl_failed, "make a GL context current", "",
            fmt::format("EGL error {:#x}; is it current on another thread?", egl()->GetError())};
}

void HeadlessContext::release() const {
    egl()->MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

} // namespace baton::gl
