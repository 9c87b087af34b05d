#pragma once

#include <baton/cuda/device.hpp>

#include <new>

namespace baton::cuda {

/// A context, which lives until this and every object made in it are gone, in whatever order.
/// Baton makes it current only for the length of each call, so a thread's own stays as it was.
/// Any number of threads may use it at once.
/// Wraps cuDevicePrimaryCtxRetain, Release and SetFlags; cuCtxCreate, Destroy, PushCurrent,
/// PopCurrent, GetCurrent, GetDevice, GetFlags, GetLimit, SetLimit, GetCacheConfig, SetCacheConfig,
/// GetStreamPriorityRange and Synchronize; and cuMemGetInfo.
class Context {
public:
    /// Keeps a context current on this thread while it lives. `->` gives the driver's calls.
    class [[nodiscard]] Scope {
    public:
        /// Throws once a sticky error has been reported, which stops all work but clean-up.
        explicit Scope(const Context& context);
        /// Never throws, so destructors can use it. Check that it converts to true before use.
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
    /// The same with `CU_CTX_` flags, which change for all who share it.
    Context(const Device& device, unsigned flags);
    /// An empty context, as if moved from.
    explicit Context(std::nullptr_t) {}
    Context(Context&&) noexcept = default;
    Context& operator=(Context&&) noexcept = default;

    /// Creates a separate context. The GPU time-slices between contexts, so prefer the primary one.
    static Context create(const Device& device, unsigned flags = CU_CTX_SCHED_AUTO);
    /// Wraps the caller's context, which must outlive this and the objects made in it.
    static Context borrow(CUcontext handle,
                          const std::shared_ptr<const Driver>& driver = Driver::system());
    /// Borrows the one that is current on this thread. Throws `context_not_current` if none is.
    static Context current(const std::shared_ptr<const Driver>& driver = Driver::system());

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

    unsigned flags() const;
    /// A resource limit, such as the stack, heap or printf buffer size of kernels.
    Index limit(CUlimit which) const;
    void set_limit(CUlimit which, Index value);
    /// The split between L1 cache and shared memory, for kernels that set no preference.
    CUfunc_cache cache_preference() const;
    void set_cache_preference(CUfunc_cache preference);
    /// The most urgent stream priority. It is 0 or below, and 0 is the least urgent.
    int top_priority() const;

    /// Throws `wrong_device` unless `other`, the context of `object`, is this one.
    void check_same(const Context& other, std::string_view action, std::string_view object) const;

private:
    struct State;

    explicit Context(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    const State& state() const;

    std::shared_ptr<const State> state_;
};

} // namespace baton::cuda
