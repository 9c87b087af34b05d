#pragma once

#include <baton/cuda/context.hpp>

#include <utility>

namespace baton::cuda {

namespace internal {
/// Keeps a driver object alive for those that are built on it, such as a texture on its array.
struct KeepAlive {
    Context context{nullptr};
    std::string label;
    /// The object that this one depends on, if any.
    std::shared_ptr<const KeepAlive> parent;
};
} // namespace internal

using Hold = std::shared_ptr<const internal::KeepAlive>;

/// What all driver objects share: one owner, a label for errors, and a reference that keeps their
/// context alive. `destroy` is the driver call that destroys a `Handle`.
template <class Handle, auto destroy> class Object {
public:
    Object(Object&&) noexcept = default;
    Object& operator=(Object&&) noexcept = default;

    Handle handle() const { return state().handle; }
    const Context& context() const { return state().context; }
    const std::string& label() const { return state().label; }

    /// Gives up ownership, and leaves this empty. The caller must destroy the handle while its
    /// context lives.
    [[nodiscard]] Handle release() {
        const Handle released = handle();
        if (const auto last = std::move(state_)) last->owned = false;
        return released;
    }

    /// A shared reference that keeps the handle alive.
    Hold hold() const {
        state(); // Throws if moved from.
        return state_;
    }

protected:
    /// Owns what `create` will make.
    Object(const Context& context, std::string label) : state_(std::make_shared<State>()) {
        state_->context = context.share();
        state_->label = std::move(label);
    }
    /// Borrows a handle, and never destroys it.
    Object(const Context& context, std::string label, Handle borrowed)
        : Object(context, std::move(label)) {
        state_->handle = borrowed;
        state_->owned = false;
    }

    Context::Scope enter() const { return context().enter(); }

    /// Makes the driver call whose first parameter receives the new handle.
    template <class Function, class... Arguments>
    void create(std::string_view action, Call<Function> Driver::* call, Arguments... arguments) {
        Handle made{};
        (enter().operator->()->*call)(&made, arguments...).check(action, label());
        adopt(made);
    }

    /// Owns a handle that was made some other way.
    void adopt(Handle made) { state_->handle = made; }
    void depend_on(Hold parent) { state_->parent = std::move(parent); }

private:
    struct State : internal::KeepAlive {
        Handle handle{};
        bool owned = true;

        ~State() {
            if (!owned || handle == Handle{}) return;
            if (const Context::Scope scope{context, std::nothrow})
                (scope.operator->()->*destroy)(handle).ignore();
        }
    };

    const State& state() const {
        // A null handle would not do: to CUDA, that is the default stream.
        detail::check_present(state_ != nullptr, "a CUDA object");
        return *state_;
    }

    std::shared_ptr<State> state_;
};

} // namespace baton::cuda
