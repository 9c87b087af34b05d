#pragma once

#include <baton/cuda/device.hpp>

#include <new>

namespace baton::cuda {

/// A context, which lives until this and every object made in it are gone, in whatever order.
/// Baton makes it current only for the length of each call, so a thread's own stays as it was.
/// Wraps cuDevicePrimaryCtxRetain and Release, cuCtxPushCurrent, cuCtxPopCurrent, cuCtxGetCurrent,
/// cuCtxSynchronize and cuMemGetInfo.
class Context {
public:
    /// Keeps a context current on this thread while it lives. Its arrow reaches the driver.
    class [[nodiscard]] Scope {
    public:
        explicit Scope(const Context& context);
        /// For destructors. Test it before use.
        Scope(const Context& context, std::nothrow_t) noexcept;
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

        explicit operator bool() const { return entered_.ok(); }
        const Driver* operator->() const { return entered_.driver; }

    private:
        Result entered_{CUDA_ERROR_INVALID_CONTEXT, "", nullptr};
        bool pushed_ = false;
    };

    /// The device's primary context, which the CUDA runtime and libraries share.
    explicit Context(const Device& device);
    Context(Context&&) noexcept = default;
    Context& operator=(Context&&) noexcept = default;

    /// Another owner of the same context.
    Context share() const { return Context{state_}; }
    /// `context.enter()->CtxSynchronize().check("wait")` makes any call in the table.
    Scope enter() const { return Scope{*this}; }

    /// False once moved from.
    explicit operator bool() const { return state_ != nullptr; }
    CUcontext handle() const;
    const Device& device() const;
    const DeviceLimits& limits() const;

    /// Waits for all of its streams.
    void synchronize() const;
    Index free_memory() const;

private:
    struct State;

    explicit Context(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    const State& state() const;

    std::shared_ptr<const State> state_;
};

} // namespace baton::cuda
