#include <baton/cuda/compiler.hpp>

#include <baton/core/kernel_headers.hpp>
#include <baton/core/text.hpp>
#include <baton/cuda/detail/nvrtc.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace baton::cuda {
namespace {

constexpr Index most_source_bytes = 16 << 20;

using internal::Nvrtc;

// The lowered name of `&baton_types<decltype(kernel)>` spells the kernel's parameter types.
constexpr const char* prelude_name = "baton/prelude";
constexpr const char* prelude = "template <class> __device__ char baton_types;\n";

std::string types_expression(std::string_view kernel) {
    return fmt::format("&baton_types<decltype({})>", kernel);
}

/// Owns an `nvrtcProgram`: one compilation of one source.
class NvrtcProgram {
public:
    NvrtcProgram(const Nvrtc& nvrtc, const Source& source, const CompileOptions& options)
        : NvrtcProgram(nvrtc, source, options.headers) {
        for (const std::string& instance : options.instances) {
            add_name_expression(instance);
            add_name_expression(types_expression(instance));
        }
    }
    NvrtcProgram(const Nvrtc& nvrtc, const Source& source, const std::vector<Source>& own_headers)
        : nvrtc_(nvrtc), name_(source.name()) {
        const std::vector<KernelHeader> headers = kernel_headers();
        std::vector<const char*> names{prelude_name}, texts{prelude};
        for (const KernelHeader& header : headers) {
            names.push_back(header.name.c_str());
            texts.push_back(header.text.data());
        }
        std::deque<std::string> terminated; // A `Source` need not end with a NUL.
        for (const Source& header : own_headers) {
            names.push_back(terminated.emplace_back(header.name()).c_str());
            texts.push_back(terminated.emplace_back(header.text()).c_str());
        }
        // NVRTC, unlike nvcc, rejects a byte-order mark.
        const std::string text{without_byte_order_mark(source.text())};
        check(nvrtc.CreateProgram(&program_, text.c_str(), name_.c_str(), int(names.size()),
                                  texts.data(), names.data()));
    }
    NvrtcProgram(const NvrtcProgram&) = delete;
    NvrtcProgram& operator=(const NvrtcProgram&) = delete;
    ~NvrtcProgram() { nvrtc_.DestroyProgram(&program_); }

    void add_name_expression(const std::string& expression) {
        check(nvrtc_.AddNameExpression(program_, expression.c_str()));
    }

    nvrtcResult compile(const std::vector<std::string>& flags, bool with_statistics) {
        std::vector<const char*> list(flags.size());
        std::ranges::transform(flags, list.begin(), &std::string::c_str);
        if (with_statistics) list.push_back("--ptxas-options=-v");
        return nvrtc_.CompileProgram(program_, int(list.size()), list.data());
    }

    std::string symbol_of(const std::string& expression) const {
        const char* symbol = nullptr;
        check(nvrtc_.GetLoweredName(program_, expression.c_str(), &symbol));
        return symbol;
    }

    std::string log() const { return fetch(nvrtc_.GetProgramLogSize, nvrtc_.GetProgramLog, true); }
    std::string ptx() const { return fetch(nvrtc_.GetPTXSize, nvrtc_.GetPTX, true); }
    std::string cubin() const { return fetch(nvrtc_.GetCUBINSize, nvrtc_.GetCUBIN, false); }

    void check(nvrtcResult result) const {
        if (result != NVRTC_SUCCESS)
            throw Error{Errc::compile_failed, "compile", name_, nvrtc_.GetErrorString(result)};
    }

private:
    std::string fetch(decltype(Nvrtc::GetPTXSize) size_of, decltype(Nvrtc::GetPTX) get,
                      bool is_text) const {
        Index size = 0;
        check(size_of(program_, &size));
        std::string bytes(size, '\0');
        if (size > 0) check(get(program_, bytes.data()));
        if (is_text) std::erase(bytes, '\0'); // The size includes trailing NULs.
        return bytes;
    }

    const Nvrtc& nvrtc_;
    std::string name_;
    nvrtcProgram program_ = nullptr;
};

std::string checked_architecture(const Compiler& compiler, std::string_view text) {
    const std::vector<Capability> known = compiler.capabilities();
    if (text.empty()) return compiler.architecture_for(known.at(0));
    std::string_view number = text, variant;
    const bool ptx_alone = number.starts_with("compute_");
    if (ptx_alone) number.remove_prefix(8);
    if (number.ends_with('a') || number.ends_with('f')) variant = number.substr(number.size() - 1);
    number.remove_suffix(variant.size());

    const auto capability = parse_capability(number);
    if (capability && std::ranges::count(known, *capability) > 0)
        return fmt::format("{}_{}{}{}", ptx_alone ? "compute" : "sm", capability->major,
                           capability->minor, variant);
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), [](Capability each) { return to_string(each); });
    throw Error{Errc::bad_usage, "compile for architecture", text,
                fmt::format("this NVRTC knows {}", fmt::join(names, ", "))};
}

/// The first flag is the architecture.
std::vector<std::string> flags_for(const Nvrtc& nvrtc, const std::string& architecture,
                                   const CompileOptions& options) {
    // NVRTC refuses generic lambdas and unmarked functions unless they default to the device.
    std::vector<std::string> flags{"-arch=" + architecture, "-default-device",
                                   fmt::format("--pre-include={}", prelude_name)};
    // A result from the driver's cache comes without ptxas's statistics.
    if (nvrtc.version >= 12090) flags.emplace_back("--no-cache");
    const auto has = [&](std::string_view short_form, std::string_view long_form) {
        return std::ranges::any_of(options.options, [&](const std::string& option) {
            return option.starts_with(short_form) || option.starts_with(long_form);
        });
    };
    if (has("-arch", "--gpu-architecture"))
        throw Error{Errc::bad_usage, "pass a compiler option", "-arch",
                    "the architecture has an option of its own"};
    if (!has("-std", "--std")) flags.emplace_back("-std=c++20");
    if (options.check_bounds) flags.emplace_back("-DBATON_CHECK_BOUNDS");
    if (const auto cap = options.max_registers) {
        if (*cap < 1 || *cap > max_registers_per_thread)
            throw Error{Errc::bad_usage, "cap registers at", std::to_string(*cap),
                        fmt::format("a thread has from 1 to {}", max_registers_per_thread)};
        flags.push_back(fmt::format("--maxrregcount={}", *cap));
    }
    for (const std::string& define : options.defines) flags.push_back("--define-macro=" + define);
    for (const auto* folders : {&options.include_folders, &nvrtc.header_folders})
        for (const Path& folder : *folders) flags.push_back("--include-path=" + folder.string());
    flags.insert(flags.end(), options.options.begin(), options.options.end());
    return flags;
}

/// An `extern "C"` symbol encodes no parameter types, and is known only after compiling. So a
/// second compilation, to PTX only, asks for the types. Kernels that are not visible from the
/// global namespace keep only their parameters' sizes.
void learn_types_of_c_kernels(const Nvrtc& nvrtc, const Source& source,
                              const std::vector<Source>& headers, std::vector<std::string> flags,
                              Program& program) {
    std::vector<KernelInfo*> untyped;
    std::string text = fmt::format("{}\n\nnamespace baton_unseen {{", source.text());
    for (KernelInfo& kernel : program.kernels) {
        const auto& parameters = kernel.signature.parameters;
        if (parameters.empty() || !parameters[0].type.empty()) continue;
        untyped.push_back(&kernel);
        text += fmt::format("extern int {};", kernel.symbol);
    }
    if (untyped.empty()) return;
    // A qualified name looks through a using-directive only if nothing else has that name.
    text += "} using namespace baton_unseen;\n";

    NvrtcProgram compilation{nvrtc, {source.name(), text}, headers};
    for (const KernelInfo* kernel : untyped)
        compilation.add_name_expression(types_expression("::" + kernel->symbol));
    flags[0] = "-arch=compute" + flags[0].substr(flags[0].find('_'));
    if (compilation.compile(flags, false) != NVRTC_SUCCESS) return;
    for (KernelInfo* kernel : untyped)
        internal::read_types(*kernel,
                             compilation.symbol_of(types_expression("::" + kernel->symbol)));
}

} // namespace

Compiler::Compiler(const Path& toolkit) : nvrtc_(std::make_shared<const Nvrtc>(toolkit)) {}

int Compiler::version() const {
    return nvrtc_->version;
}

std::vector<Capability> Compiler::capabilities() const {
    std::vector<Capability> all(nvrtc_->architectures.size());
    std::ranges::transform(nvrtc_->architectures, all.begin(),
                           [](int number) { return Capability{number / 10, number % 10}; });
    return all;
}

std::string Compiler::architecture_for(Capability capability) const {
    const std::vector<Capability> known = capabilities();
    const auto after = std::ranges::upper_bound(known, capability);
    if (after == known.begin())
        throw Error{Errc::unsupported, "compile for capability", to_string(capability),
                    fmt::format("this NVRTC starts at {}; set CUDA_HOME to an older toolkit",
                                to_string(known.at(0)))};
    const Capability best = *(after - 1);
    return fmt::format("{}_{}{}", best == capability ? "sm" : "compute", best.major, best.minor);
}

Program Compiler::compile(const Source& source, const CompileOptions& options) const {
    Program program{.name = std::string{source.name()},
                    .architecture = checked_architecture(*this, options.architecture)};
    if (source.text().find('\0') != std::string_view::npos)
        throw Error{Errc::bad_input, "compile", program.name,
                    "it is not text: it holds a NUL byte"};
    const std::vector<std::string> flags = flags_for(*nvrtc_, program.architecture, options);

    NvrtcProgram compilation{*nvrtc_, source, options};
    const nvrtcResult result = compilation.compile(flags, true);
    program.log = compilation.log();
    if (result != NVRTC_SUCCESS && program.log.find("ptxas info") != std::string::npos) {
        // NVRTC drops ptxas's errors once it has logged statistics, so compile without those.
        NvrtcProgram retry{*nvrtc_, source, options};
        retry.compile(flags, false);
        program.log = retry.log();
    }
    if (result == NVRTC_SUCCESS) {
        program.ptx = compilation.ptx();
        program.cubin = compilation.cubin();
    }
    internal::read_contents(program);
    if (result != NVRTC_SUCCESS && !program.log.empty())
        throw Error{result == NVRTC_ERROR_INVALID_OPTION ? Errc::bad_usage : Errc::compile_failed,
                    "compile", program.name, "NVRTC says\n" + program.log};
    compilation.check(result);

    for (const std::string& instance : options.instances) {
        const auto kernel = std::ranges::find(program.kernels, compilation.symbol_of(instance),
                                              &KernelInfo::symbol);
        if (kernel == program.kernels.end() || kernel->signature.element_rank > 0) continue;
        kernel->signature.name = instance;
        internal::read_types(*kernel, compilation.symbol_of(types_expression(instance)));
    }
    learn_types_of_c_kernels(*nvrtc_, source, options.headers, flags, program);
    return program;
}

Program Compiler::compile_file(const Path& path, const CompileOptions& options) const {
    return compile({path.native(), read_file(path, most_source_bytes)}, options);
}

Module Compiler::load(const Context& context, const Source& source, CompileOptions options) const {
    if (options.architecture.empty())
        options.architecture = architecture_for(context.limits().capability);
    return {context, compile(source, options)};
}

Module Compiler::load_file(const Context& context, const Path& path, CompileOptions options) const {
    return load(context, {path.native(), read_file(path, most_source_bytes)}, std::move(options));
}

} // namespace baton::cuda
