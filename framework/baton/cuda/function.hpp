#pragma once

#include <baton/cuda/stream.hpp>
#include <baton/launch/arguments.hpp>
#include <baton/launch/work.hpp>

namespace baton::cuda {

/// Options that apply to every launch of a kernel.
struct FunctionOptions {
    /// All blocks run at once, so that the grid can synchronise. A grid that the calculator chooses
    /// is cut down to what fits, so the kernel must stride over its items.
    bool cooperative = false;
    /// Blocks in a cluster. A grid that the calculator chooses is rounded up to whole clusters.
    /// Not needed for a kernel that has `__cluster_dims__`.
    std::optional<Dim3> cluster{};
};

/// A kernel, which keeps its module loaded. Any thread may launch it. Wraps cuFuncGetAttribute,
/// cuFuncSetAttribute, cuFuncSetCacheConfig, cuFuncGetParamInfo, cuOccupancyMaxActiveClusters,
/// cuLaunchKernel and cuLaunchKernelEx.
class Function {
public:
    /// The caller keeps the handle's module loaded.
    static Function borrow(const Context& context, CUfunction handle, std::string name = "kernel",
                           const FunctionOptions& options = {});
    Function(Function&&) noexcept;
    Function& operator=(Function&&) noexcept;
    ~Function();

    CUfunction handle() const;
    const Context& context() const;
    const std::string& name() const;
    const KernelNeeds& needs() const;
    /// Has the parameters' types if Baton compiled the kernel. Otherwise it has only their sizes,
    /// which for a borrowed kernel take driver 550 or later.
    const KernelSignature& signature() const;

    int attribute(CUfunction_attribute which) const;
    void set_attribute(CUfunction_attribute which, int value);
    /// How to split on-chip memory between the L1 cache and shared memory.
    void set_cache_preference(CUfunc_cache preference);

    /// The calculator's launch for this kernel on its device.
    LaunchPlan plan(const Items& items, const LaunchOptions& options = {}) const;

    /// Launches a thread for each index of `work`, or as its options say, and returns the plan.
    /// A missing, extra or wrong argument throws `bad_argument`.
    template <class... Values>
    LaunchPlan launch(const Stream& stream, const Work& work, Values&&... values) const {
        detail::KernelArguments arguments{signature(), sizeof...(values)};
        (arguments.add(values), ...);
        return launch_packed(stream, work, arguments);
    }
    LaunchPlan launch_packed(const Stream& stream, const Work& work,
                             detail::KernelArguments& arguments) const;

    /// `arguments` points to each argument in turn; nothing here checks them. An empty plan
    /// launches nothing, and shared memory above 48 KiB is opted into.
    void launch_unchecked(const Stream& stream, const LaunchPlan& plan, void** arguments) const;

private:
    friend class Module;
    struct State;

    Function(const Context& context, CUfunction handle, std::string name,
             const FunctionOptions& options, std::shared_ptr<const void> module,
             const KernelSignature* signature);
    State& state() const;

    std::unique_ptr<State> state_;
};

} // namespace baton::cuda
