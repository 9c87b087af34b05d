#pragma once

#include <baton/cuda/context.hpp>

#include <utility>

namespace baton::cuda {

/// What all driver objects share: one owner, a label for errors, and a hold on their context.
/// `destroy` is the call in the table that ends a `Handle`.
template <class Handle, auto destroy> class Object {
public:
    Object(Object&& other) noexcept
        : context_(std::move(other.context_)), label_(std::move(other.label_)),
          handle_(std::exchange(other.handle_, Handle{})),
          owned_(std::exchange(other.owned_, false)) {}

    Object& operator=(Object&& other) noexcept {
        Object taken{std::move(other)};
        std::swap(context_, taken.context_);
        std::swap(label_, taken.label_);
        std::swap(handle_, taken.handle_);
        std::swap(owned_, taken.owned_);
        return *this;
    }

    ~Object() {
        if (!owned_ || handle_ == Handle{}) return;
        if (const Context::Scope scope{context_, std::nothrow})
            (scope.operator->()->*destroy)(handle_).ignore();
    }

    Handle handle() const { return handle_; }
    const Context& context() const { return context_; }
    const std::string& label() const { return label_; }

protected:
    /// Owns what `create` will make.
    Object(const Context& context, std::string label)
        : context_(context.share()), label_(std::move(label)) {}
    /// Borrows a handle, and never destroys it.
    Object(const Context& context, std::string label, Handle borrowed)
        : context_(context.share()), label_(std::move(label)), handle_(borrowed), owned_(false) {}

    Context::Scope enter() const { return context_.enter(); }

    /// Makes the driver call whose first parameter receives the new handle.
    template <class Function, class... Arguments>
    void create(std::string_view action, Call<Function> Driver::* call, Arguments... arguments) {
        Handle made{};
        (enter().operator->()->*call)(&made, arguments...).check(action, label_);
        handle_ = made;
    }

    /// Owns a handle that was made some other way.
    void adopt(Handle made) { handle_ = made; }

private:
    Context context_;
    std::string label_;
    Handle handle_{};
    bool owned_ = true;
};

} // namespace baton::cuda
