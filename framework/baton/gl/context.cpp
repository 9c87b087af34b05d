#include <baton/gl/context.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/detail/libraries.hpp>
#include <baton/gl/internal/current.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace baton::gl {
namespace {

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

    /// Each call of `current` makes a state, and those of one context must end together. The list
    /// is process-wide, as GL's contexts are. It is never destroyed, so that statics can use it at
    /// exit.
    struct Registry {
        std::mutex mutex;
        std::vector<std::weak_ptr<State>> states;
    };
    static Registry& registry() {
        static Registry& list = *new Registry;
        return list;
    }
};

Context Context::current() {
    if (!current_handle())
        throw Error{Errc::context_not_current, "use OpenGL", "",
                    "no context is current on this thread"};
    load_functions();
    Context context{std::make_shared<State>()};
    if (std::pair{get_integer(GL_MAJOR_VERSION), get_integer(GL_MINOR_VERSION)} < std::pair{4, 5})
        throw Error{Errc::unsupported, "use OpenGL on", context.renderer(),
                    "its version is " + context.version() + ", and Baton needs 4.5"};
    State::Registry& registry = State::registry();
    const std::scoped_lock lock{registry.mutex};
    std::erase_if(registry.states, [](const auto& old) { return old.expired(); });
    registry.states.push_back(context.state_);
    return context;
}

bool Context::operator==(const Context& other) const {
    // A destroyed context's handle may have been reused by another.
    return state_ == other.state_ ||
           (state_->handle == other.state_->handle && !state_->gone && !other.state_->gone);
}

bool Context::is_current() const noexcept {
    return !state_->gone && !exiting() && current_handle() == state_->handle;
}

void Context::require(std::string_view action, std::string_view object) const {
    if (state_->gone) throw Error{Errc::context_gone, action, object, "its GL context is gone"};
    if (exiting()) throw Error{Errc::context_gone, action, object, "the program is exiting"};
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
    std::vector<std::shared_ptr<void>> dropped; // Destroyed after the mutex is unlocked.
    const std::scoped_lock lock{state_->mutex};
    dropped.swap(state_->disposed);
}

void Context::add_dependent(std::weak_ptr<Dependent> dependent) const {
    const std::scoped_lock lock{state_->mutex};
    std::erase_if(state_->dependents, [](const auto& old) { return old.expired(); });
    state_->dependents.push_back(std::move(dependent));
}

void Context::end() const noexcept {
    if (state_->gone) return; // Another context may have reused its handle.
    std::vector<Context> aliases;
    {
        const std::scoped_lock lock{State::registry().mutex};
        for (const auto& weak : State::registry().states)
            if (auto state = weak.lock(); state && state->handle == state_->handle)
                aliases.push_back(Context{std::move(state)});
    }
    for (const Context& alias : aliases) {
        alias.drop_disposed();
        std::vector<std::weak_ptr<Dependent>> dependents;
        {
            const std::scoped_lock lock{alias.state_->mutex};
            dependents.swap(alias.state_->dependents);
        }
        for (const auto& weak : dependents)
            if (const auto dependent = weak.lock()) dependent->context_ending();
    }
    if (is_current()) glFinish(); // GL must not be using memory that is about to be freed.
    for (const Context& alias : aliases) alias.state_->gone = true;
    for (const Context& alias : aliases) alias.drop_disposed();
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
