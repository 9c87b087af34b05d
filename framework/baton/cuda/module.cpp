#include <baton/cuda/module.hpp>

#include <baton/core/text.hpp>
#include <baton/cuda/detail/image.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace baton::cuda {

struct internal::LoadedModule : Object<CUmodule, &Driver::ModuleUnload> {
    std::string log;
    std::vector<KernelInfo> kernels;
    std::vector<GlobalInfo> globals;
    std::map<std::string, KernelSignature> sizes; ///< Only where the driver cannot give them.

    LoadedModule(const Context& context, std::string label, CUmodule borrowed)
        : Object(context, std::move(label), borrowed) {}
    LoadedModule(const Context& context, const void* image, const ModuleOptions& options);
    LoadedModule(const LoadedModule&) = delete;
    LoadedModule& operator=(const LoadedModule&) = delete;
    ~LoadedModule() {
        // Unloading is not promised to wait for the module's kernels.
        if (const Context::Scope driver{context(), std::nothrow}; driver && unloads_)
            driver->CtxSynchronize().ignore();
    }

private:
    bool unloads_ = false;
};

namespace {

constexpr Index most_image_bytes = Index{1} << 30;
constexpr Index log_bytes = 64 << 10;

const internal::LoadedModule& checked(const std::shared_ptr<const internal::LoadedModule>& module) {
    detail::check_present(module != nullptr, "a module");
    return *module;
}

bool equal_ignoring_spaces(std::string a, std::string b) {
    std::erase(a, ' ');
    std::erase(b, ' ');
    return a == b;
}

const KernelInfo* kernel_named(const internal::LoadedModule& module, const std::string& name) {
    const KernelInfo* found = nullptr;
    for (const KernelInfo& kernel : module.kernels) {
        if (kernel.symbol == name) return &kernel;
        if (!equal_ignoring_spaces(kernel.signature.name, name)) continue;
        if (found)
            throw Error{Errc::bad_argument, "load kernel", name,
                        fmt::format("it is overloaded; ask for a symbol, such as {} or {}",
                                    found->symbol, kernel.symbol)};
        found = &kernel;
    }
    return found;
}

} // namespace

internal::LoadedModule::LoadedModule(const Context& context, const void* image,
                                     const ModuleOptions& options)
    : Object(context, options.label) {
    if (!image) throw Error{Errc::bad_argument, "load module", label(), "its image is null"};
    std::vector<char> info(log_bytes), errors(log_bytes);
    std::vector<CUjit_option> names{CU_JIT_INFO_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER};
    std::vector<void*> values{info.data(), errors.data()};
    const auto set = [&](CUjit_option name, auto value) {
        names.push_back(name);
        values.push_back(reinterpret_cast<void*>(value));
    };
    set(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, log_bytes - 1);
    set(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, log_bytes - 1);
    if (options.max_registers) set(CU_JIT_MAX_REGISTERS, Index(*options.max_registers));
    if (options.optimization) set(CU_JIT_OPTIMIZATION_LEVEL, Index(*options.optimization));
    if (options.line_info) set(CU_JIT_GENERATE_LINE_INFO, Index{1});
    if (options.verbose) set(CU_JIT_LOG_VERBOSE, Index{1});
    for (const auto& [name, value] : options.more) set(name, value);

    CUmodule made = nullptr;
    const Result result = enter()->ModuleLoadDataEx(&made, image, unsigned(names.size()),
                                                    names.data(), values.data());
    if (!result.ok() && errors[0] != '\0')
        throw Error{
            Errc::compile_failed, "load module", label(),
            fmt::format("{}\n{}", result.driver->describe(result.code), trim(errors.data()))};
    result.check("load module", label());
    adopt(made);
    unloads_ = true;
    log = trim(info.data());
    if (!result.driver->FuncGetParamInfo) sizes = detail::parameter_sizes(image);
}

Module::Module(const Context& context, const void* image, std::string label)
    : Module(context, image, ModuleOptions{.label = std::move(label)}) {}

Module::Module(const Context& context, const void* image, const ModuleOptions& options)
    : loaded_(std::make_shared<internal::LoadedModule>(context, image, options)) {}

Module::Module(const Context& context, const Program& program, ModuleOptions options) {
    if (options.label == ModuleOptions{}.label) options.label = program.name;
    const auto load = [&](const std::string& image) {
        return std::make_shared<internal::LoadedModule>(context, image.c_str(), options);
    };
    std::shared_ptr<internal::LoadedModule> loaded;
    try {
        loaded = load(program.cubin.empty() ? program.ptx : program.cubin);
    } catch (const DriverError& error) {
        if (error.result() != CUDA_ERROR_NO_BINARY_FOR_GPU || program.ptx.empty()) throw;
        loaded = load(program.ptx); // It was compiled for an older generation.
    }
    loaded->kernels = program.kernels;
    loaded->globals = program.globals;
    loaded_ = loaded;
}

Module Module::from_bytes(const Context& context, const std::string& image,
                          const ModuleOptions& options) {
    if (!detail::is_complete_image(image))
        throw Error{Errc::bad_input, "load module", options.label,
                    fmt::format("it is cut short, at {} bytes", image.size())};
    return {context, image.c_str(), options};
}

Module Module::from_file(const Context& context, const Path& path, ModuleOptions options) {
    if (options.label == ModuleOptions{}.label) options.label = path;
    return from_bytes(context, read_file(path, most_image_bytes), options);
}

Module Module::borrow(const Context& context, CUmodule handle, std::string label) {
    return Module{std::make_shared<internal::LoadedModule>(context, std::move(label), handle)};
}

CUmodule Module::handle() const {
    return checked(loaded_).handle();
}

const Context& Module::context() const {
    return checked(loaded_).context();
}

const std::string& Module::label() const {
    return checked(loaded_).label();
}

const std::string& Module::log() const {
    return checked(loaded_).log;
}

std::optional<Function> Module::find(const std::string& name,
                                     const FunctionOptions& options) const {
    const KernelInfo* known = kernel_named(checked(loaded_), name);
    if (!known && !loaded_->kernels.empty()) return std::nullopt;
    CUfunction found = nullptr;
    const Result result = context().enter()->ModuleGetFunction(
        &found, handle(), (known ? known->symbol : name).c_str());
    if (result.code == CUDA_ERROR_NOT_FOUND) return std::nullopt;
    result.check("load kernel", name);
    const auto sized = loaded_->sizes.find(name);
    const KernelSignature* signature = known                           ? &known->signature
                                       : sized != loaded_->sizes.end() ? &sized->second
                                                                       : nullptr;
    return Function{context(), found, name, options, loaded_, signature};
}

Function Module::function(const std::string& name, const FunctionOptions& options) const {
    if (auto found = find(name, options)) return std::move(*found);
    std::vector<std::string_view> names;
    names.reserve(loaded_->kernels.size());
    for (const KernelInfo& kernel : loaded_->kernels) names.emplace_back(kernel.signature.name);
    throw Error{Errc::bad_argument, "load kernel", name,
                names.empty()
                    ? fmt::format("\"{}\" has no such symbol; is it extern \"C\"?", label())
                    : fmt::format("\"{}\" has only {}", label(), fmt::join(names, ", "))};
}

Region Module::variable(const std::string& name, Index element_bytes) const {
    const auto& globals = checked(loaded_).globals;
    const auto known = std::ranges::find_if(globals, [&](const GlobalInfo& global) {
        return equal_ignoring_spaces(global.name, name);
    });
    CUdeviceptr address = 0;
    Index bytes = 0;
    const Result result = context().enter()->ModuleGetGlobal(
        &address, &bytes, handle(), (known == globals.end() ? name : known->symbol).c_str());
    if (result.code == CUDA_ERROR_NOT_FOUND)
        throw Error{Errc::bad_argument, "find global", name,
                    fmt::format("\"{}\" has no such variable", label())};
    result.check("find global", name);
    if (bytes % element_bytes != 0)
        throw Error{Errc::size_mismatch, "find global", name,
                    fmt::format("its {} bytes are not whole elements of {}", bytes, element_bytes)};
    const Hold module{loaded_, loaded_->hold().get()};
    return {
        std::make_shared<internal::KeepAlive>(internal::KeepAlive{context().share(), name, module}),
        Place::device, reinterpret_cast<void*>(address), element_bytes, bytes / element_bytes};
}

} // namespace baton::cuda
