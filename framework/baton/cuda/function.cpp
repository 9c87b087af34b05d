#include <baton/cuda/function.hpp>

namespace baton::cuda {

Function::Function(const Context& context, CUfunction handle, std::string name)
    : context_(context.share()), handle_(handle), name_(std::move(name)),
      needs_{.registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
             .static_shared_bytes = Index(attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)),
             .max_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)} {}

int Function::attribute(CUfunction_attribute which) const {
    int value = 0;
    context_.enter()->FuncGetAttribute(&value, which, handle_).check("inspect kernel", name_);
    return value;
}

LaunchPlan Function::plan(const Items& items, const LaunchOptions& options) const {
    return plan_launch(context_.limits(), needs_, items, options, name_.c_str());
}

void Function::launch_unchecked(const Stream& stream, const LaunchPlan& plan,
                                void** arguments) const {
    if (plan.empty()) return;
    const Context::Scope driver{context_};
    constexpr Index shared_without_opt_in = 48 << 10;
    if (needs_.static_shared_bytes + plan.shared_bytes > shared_without_opt_in) {
        const Index most = context_.limits().shared_per_block - needs_.static_shared_bytes;
        driver
            ->FuncSetAttribute(handle_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, int(most))
            .check("raise the shared memory of kernel", name_);
    }
    const auto [grid, block] = std::pair{plan.grid, plan.block};
    driver
        ->LaunchKernel(handle_, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                       unsigned(plan.shared_bytes), stream.handle(), arguments, nullptr)
        .check("launch kernel", name_);
}

} // namespace baton::cuda
