#include <baton/gl/context.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/api.hpp>

#include <EGL/egl.h>

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

// From <GL/glx.h>, which would bring in all of Xlib and a second GL header.
extern "C" void* glXGetCurrentContext(); // NOLINT(readability-identifier-naming)

namespace baton::gl {
namespace {

void* current_handle() {
    void* const egl = eglGetCurrentContext();
    return egl ? egl : glXGetCurrentContext();
}

std::string text_of(const GLubyte* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

} // namespace

struct Context::State {
    void* handle = current_handle();
    std::string vendor = text_of(glGetString(GL_VENDOR));
    std::string renderer = text_of(glGetString(GL_RENDERER));
    std::string version = text_of(glGetString(GL_VERSION));
    std::atomic<bool> gone = false;

    std::mutex mutex;
    std::vector<std::shared_ptr<void>> disposed;
    std::vector<std::weak_ptr<Dependent>> dependents;
};

Context Context::current() {
    if (!current_handle())
        throw Error{Errc::context_not_current, "use OpenGL", "",
                    "no context is current on this thread"};
    Context context{std::make_shared<State>()};
    if (std::pair{get_integer(GL_MAJOR_VERSION), get_integer(GL_MINOR_VERSION)} < std::pair{4, 5})
        throw Error{Errc::unsupported, "use OpenGL on", context.renderer(),
                    "its version is " + context.version() + ", and Baton needs 4.5"};
    return context;
}

bool Context::is_current() const noexcept {
    return !state_->gone && current_handle() == state_->handle;
}

void Context::require(std::string_view action, std::string_view object) const {
    if (state_->gone) throw Error{Errc::context_gone, action, object, "its GL context is gone"};
    if (!is_current())
        throw Error{Errc::context_not_current, action, object,
                    current_handle() ? "another GL context is current on this thread"
                                     : "no GL context is current on this thread; is it the one "
                                       "that draws?"};
    drop_disposed();
}

void Context::dispose(std::shared_ptr<void> owner) const noexcept {
    if (!owner || state_->gone || is_current()) return;
    const std::scoped_lock lock{state_->mutex};
    state_->disposed.push_back(std::move(owner));
}

void Context::drop_disposed() const noexcept {
    std::vector<std::shared_ptr<void>> dropped; // They end after the lock does.
    const std::scoped_lock lock{state_->mutex};
    dropped.swap(state_->disposed);
}

void Context::add_dependent(std::weak_ptr<Dependent> dependent) const {
    const std::scoped_lock lock{state_->mutex};
    std::erase_if(state_->dependents, [](const auto& old) { return old.expired(); });
    state_->dependents.push_back(std::move(dependent));
}

void Context::end() const noexcept {
    drop_disposed();
    std::vector<std::weak_ptr<Dependent>> dependents;
    {
        const std::scoped_lock lock{state_->mutex};
        dependents.swap(state_->dependents);
    }
    for (const auto& weak : dependents)
        if (const auto dependent = weak.lock()) dependent->context_ending();
    if (is_current()) glFinish(); // Nothing may still be running in memory that is about to go.
    state_->gone = true;
    drop_disposed();
}

const std::string& Context::vendor() const {
    return state_->vendor;
}

const std::string& Context::renderer() const {
    return state_->renderer;
}

const std::string& Context::version() const {
    return state_->version;
}

bool Context::is_software() const {
    return renderer().starts_with("llvmpipe") || renderer().starts_with("softpipe");
}

bool Context::has_extension(std::string_view name) const {
    require("look for GL extension", name);
    for (int i = 0, count = get_integer(GL_NUM_EXTENSIONS); i < count; ++i)
        if (text_of(glGetStringi(GL_EXTENSIONS, i)) == name) return true;
    return false;
}

} // namespace baton::gl
