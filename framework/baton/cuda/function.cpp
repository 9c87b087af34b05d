#include <baton/cuda/function.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace baton::cuda {
namespace {

constexpr Index shared_without_opt_in = 48 << 10;
constexpr Index max_portable_cluster = 8;

std::string text_of(Dim3 size) {
    return to_string(Extent{size.x, size.y, size.z});
}

template <class Change> Dim3 per_axis(Dim3 a, Dim3 b, Change change) {
    return {change(a.x, b.x), change(a.y, b.y), change(a.z, b.z)};
}

/// The configuration for cuLaunchKernelEx. It points to its own attributes, so it cannot be copied.
struct LaunchConfig : CUlaunchConfig {
    std::array<CUlaunchAttribute, 2> list{};

    LaunchConfig(const LaunchPlan& plan, const FunctionOptions& options, CUstream stream)
        : CUlaunchConfig{plan.grid.x,
                         plan.grid.y,
                         plan.grid.z,
                         plan.block.x,
                         plan.block.y,
                         plan.block.z,
                         unsigned(plan.shared_bytes),
                         stream} {
        attrs = list.data();
        if (options.cooperative)
            list[numAttrs++] = {.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value{.cooperative = 1}};
        if (const auto size = options.cluster)
            list[numAttrs++] = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
                                .value{.clusterDim{size->x, size->y, size->z}}};
    }
    LaunchConfig(const LaunchConfig&) = delete;
    LaunchConfig& operator=(const LaunchConfig&) = delete;
};

} // namespace

struct Function::State {
    Context context;
    CUfunction handle;
    std::string name;
    FunctionOptions options;
    std::shared_ptr<const void> module;
    KernelNeeds needs;

    std::mutex mutex; // Guards the rest, which is filled in when first needed.
    std::optional<KernelSignature> signature;
    Items last_items{};
    LaunchPlan last_plan{};

    Error impossible(std::string_view cause) const {
        return {Errc::impossible_launch, "launch kernel", name, cause};
    }

    void opt_in_to_shared_memory(const Context::Scope& driver, const LaunchPlan& plan) const {
        if (needs.static_shared_bytes + plan.shared_bytes <= shared_without_opt_in) return;
        const Index most = context.limits().shared_per_block - needs.static_shared_bytes;
        driver->FuncSetAttribute(handle, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, int(most))
            .check("raise the shared memory of kernel", name);
    }

    /// How many of the plan's blocks the device runs at once.
    Index resident_blocks(const LaunchPlan& plan) const {
        if (!options.cluster)
            return Index(plan.occupancy.blocks_per_sm) * Index(context.limits().multiprocessors);
        const Context::Scope driver{context};
        opt_in_to_shared_memory(driver, plan);
        const LaunchConfig launch{plan, {.cluster = options.cluster}, nullptr};
        int clusters = 0;
        driver->OccupancyMaxActiveClusters(&clusters, handle, &launch).check("plan kernel", name);
        return Index(clusters) * options.cluster->count();
    }

    LaunchPlan plan_cooperative_or_clustered(const Items& items, LaunchOptions request) const {
        const Dim3 step = options.cluster.value_or(Dim3{});
        const auto down = [](unsigned size, unsigned unit) { return size / unit * unit; };
        const auto up = [&](unsigned size, unsigned unit) { return down(size + unit - 1, unit); };
        if (request.grid && per_axis(*request.grid, step, down) != *request.grid)
            throw impossible(fmt::format("a grid of {} is not made of whole clusters of {}",
                                         text_of(*request.grid), text_of(step)));
        const auto least = [](unsigned a, unsigned b) { return std::min(a, b); };
        const Dim3 cap = per_axis(request.max_grid, context.limits().max_grid, least);
        request.max_grid = per_axis(cap, step, down);
        if (request.max_grid.count() == 0 && cap.count() > 0)
            throw impossible(fmt::format("a cluster of {} is past max_grid", text_of(step)));

        LaunchPlan plan = plan_launch(context.limits(), needs, items, request, name.c_str());
        plan.grid = per_axis(plan.grid, step, up);
        if (!options.cooperative || plan.empty()) return plan;
        const Index resident = resident_blocks(plan);
        if (plan.grid.count() <= resident) return plan;
        if (request.grid || request.tile || resident < step.count())
            throw impossible(fmt::format("a cooperative launch of {} blocks is past the {} that "
                                         "the device runs at once",
                                         plan.grid.count(), resident));

        Index clusters = resident / step.count();
        request.block = plan.block;
        request.grid = per_axis(plan.grid, step, [&](unsigned size, unsigned unit) {
            const Index along = std::min(Index{size / unit}, clusters);
            clusters /= along;
            return unsigned(along) * unit;
        });
        return plan_launch(context.limits(), needs, items, request, name.c_str());
    }
};

Function::Function(const Context& context, CUfunction handle, std::string name,
                   const FunctionOptions& options, std::shared_ptr<const void> module,
                   const KernelSignature* signature)
    : state_(new State{context.share(), handle, std::move(name), options, std::move(module)}) {
    State& self = *state_;
    if (signature) self.signature = *signature;
    self.needs = {.registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
                  .static_shared_bytes = Index(attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)),
                  .max_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)};

    const auto lacks = [&](std::string_view feature) {
        return Error{Errc::unsupported, "load kernel", self.name,
                     fmt::format("{} has no {}", context.device().name(), feature)};
    };
    if (options.cooperative && !context.device().attribute(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH))
        throw lacks("cooperative launches");
    if (context.limits().capability < Capability{9, 0}) {
        if (options.cluster) throw lacks("clusters, which take capability 9.0");
        return;
    }
    const Dim3 own{unsigned(attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH)),
                   unsigned(attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT)),
                   unsigned(attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH))};
    if (own.count() > 0) {
        if (options.cluster.value_or(own) != own)
            throw self.impossible(fmt::format("it was compiled for clusters of {}", text_of(own)));
        self.options.cluster = own;
    }
    const Index blocks = self.options.cluster.value_or(Dim3{}).count();
    if (blocks == 0)
        throw Error{Errc::bad_argument, "load kernel", self.name, "a cluster is empty"};
    if (blocks > max_portable_cluster)
        set_attribute(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
}

Function Function::borrow(const Context& context, CUfunction handle, std::string name,
                          const FunctionOptions& options) {
    return {context, handle, std::move(name), options, nullptr, nullptr};
}

Function::Function(Function&&) noexcept = default;
Function& Function::operator=(Function&&) noexcept = default;
Function::~Function() = default;

Function::State& Function::state() const {
    detail::check_present(state_ != nullptr, "a kernel");
    return *state_;
}

CUfunction Function::handle() const {
    return state().handle;
}

const Context& Function::context() const {
    return state().context;
}

const std::string& Function::name() const {
    return state().name;
}

const KernelNeeds& Function::needs() const {
    return state().needs;
}

const KernelSignature& Function::signature() const {
    State& self = state();
    const std::scoped_lock lock{self.mutex};
    if (self.signature) return *self.signature;

    const Context::Scope driver{self.context};
    if (!driver->FuncGetParamInfo)
        throw Error{Errc::unsupported, "check the arguments of kernel", self.name,
                    "drivers before 550 do not give their sizes, and its image is borrowed or "
                    "compressed; use launch_unchecked"};
    KernelSignature sizes{.name = self.name};
    for (;;) {
        Index offset = 0, bytes = 0;
        const Result result =
            driver->FuncGetParamInfo(self.handle, sizes.parameters.size(), &offset, &bytes);
        // The driver has no other way to say how many there are.
        if (result.code == CUDA_ERROR_INVALID_VALUE) return self.signature.emplace(sizes);
        result.check("inspect kernel", self.name);
        sizes.add(bytes);
    }
}

int Function::attribute(CUfunction_attribute which) const {
    int value = 0;
    context().enter()->FuncGetAttribute(&value, which, handle()).check("inspect kernel", name());
    return value;
}

void Function::set_attribute(CUfunction_attribute which, int value) {
    context().enter()->FuncSetAttribute(handle(), which, value).check("set up kernel", name());
}

void Function::set_cache_preference(CUfunc_cache preference) {
    context().enter()->FuncSetCacheConfig(handle(), preference).check("set up kernel", name());
}

LaunchPlan Function::plan(const Items& items, const LaunchOptions& options) const {
    const State& self = state();
    if (self.options.cooperative || self.options.cluster)
        return self.plan_cooperative_or_clustered(items, options);
    return plan_launch(self.context.limits(), self.needs, items, options, self.name.c_str());
}

LaunchPlan Function::launch_packed(const Stream& stream, const Work& work,
                                   detail::KernelArguments& arguments) const {
    State& self = state();
    const Items items = signature().items(work.extent);
    const LaunchPlan chosen = [&] {
        if (work.options) return plan(items, *work.options);
        // Most launches repeat the last one, whose plan still holds.
        const std::scoped_lock lock{self.mutex};
        if (self.last_items.extent != items.extent) self.last_plan = plan(items);
        self.last_items = items;
        return self.last_plan;
    }();
    launch_unchecked(stream, chosen, arguments.addresses(items.extent));
    return chosen;
}

void Function::launch_unchecked(const Stream& stream, const LaunchPlan& plan,
                                void** arguments) const {
    const State& self = state();
    if (stream.context().handle() != self.context.handle())
        throw Error{Errc::wrong_device, "launch kernel", self.name,
                    fmt::format("stream \"{}\" belongs to another context", stream.label())};
    if (plan.empty()) return;
    const Context::Scope driver{self.context};
    self.opt_in_to_shared_memory(driver, plan);
    if (self.options.cooperative || self.options.cluster) {
        const LaunchConfig launch{plan, self.options, stream.handle()};
        driver->LaunchKernelEx(&launch, self.handle, arguments, nullptr)
            .check("launch kernel", self.name);
    } else {
        const Dim3 grid = plan.grid, block = plan.block;
        driver
            ->LaunchKernel(self.handle, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                           unsigned(plan.shared_bytes), stream.handle(), arguments, nullptr)
            .check("launch kernel", self.name);
    }
    // A captured launch does not run yet, and waiting would spoil the capture.
    if (driver->options().synchronize_launches && !stream.capturing())
        driver->StreamSynchronize(stream.handle()).check("run kernel", self.name);
}

} // namespace baton::cuda
