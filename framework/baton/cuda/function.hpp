#pragma once

#include <baton/cuda/stream.hpp>
#include <baton/launch/calculator.hpp>

namespace baton::cuda {

/// A kernel in a module. Wraps cuFuncGetAttribute, cuFuncSetAttribute and cuLaunchKernel.
class Function {
public:
    Function(const Context& context, CUfunction handle, std::string name);

    CUfunction handle() const { return handle_; }
    const std::string& name() const { return name_; }
    int attribute(CUfunction_attribute which) const;
    const KernelNeeds& needs() const { return needs_; }

    /// The calculator's launch for this kernel on its device.
    LaunchPlan plan(const Items& items, const LaunchOptions& options = {}) const;

    /// `arguments` points to each argument in turn; nothing here checks them. An empty plan
    /// launches nothing, and shared memory above 48 KiB is opted into.
    void launch_unchecked(const Stream& stream, const LaunchPlan& plan, void** arguments) const;

private:
    Context context_;
    CUfunction handle_;
    std::string name_;
    KernelNeeds needs_;
};

} // namespace baton::cuda
