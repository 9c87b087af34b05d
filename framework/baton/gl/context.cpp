#include <baton/gl/context.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/current.hpp>
#include <baton/gl/detail/libraries.hpp>
#include <baton/gl/state.hpp>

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
    /// is the process's, as GL's contexts are. It never ends, so that statics can use it at exit.
    struct All {
        std::mutex mutex;
        std::vector<std::weak_ptr<State>> states;
    };
    static All& all() {
        static All& list = *new All;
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
    State::All& all = State::all();
    const std::scoped_lock lock{all.mutex};
    std::erase_if(all.states, [](const auto& old) { return old.expired(); });
    all.states.push_back(context.state_);
    return context;
}

bool Context::operator==(const Context& other) const {
    // The handle of one that is gone may be another's by now.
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
    if (state_->gone) return; // Its handle may be another context's by now.
    std::vector<Context> names;
    {
        const std::scoped_lock lock{State::all().mutex};
        for (const auto& weak : State::all().states)
            if (auto state = weak.lock(); state && state->handle == state_->handle)
                names.push_back(Context{std::move(state)});
    }
    for (const Context& name : names) {
        name.drop_disposed();
        std::vector<std::weak_ptr<Dependent>> dependents;
        {
            const std::scoped_lock lock{name.state_->mutex};
            dependents.swap(name.state_->dependents);
        }
        for (const auto& weak : dependents)
            if (const auto dependent = weak.lock()) dependent->context_ending();
    }
    if (is_current()) glFinish(); // Nothing may still be running in memory that is about to go.
    for (const Context& name : names) name.state_->gone = true;
    for (const Context& name : names) name.drop_disposed();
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
