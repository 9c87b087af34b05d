// baton compile: compiles a file with NVRTC and lists what it holds, with no GPU needed.
#include "commands.hpp"
#include "play/build.hpp"

#include <baton/core/text.hpp>
#include <baton/cuda/compiler.hpp>
#include <baton/timing/json.hpp>

#include <fmt/ranges.h>

namespace baton::tools {
namespace {

cuda::CompileOptions read_options(CommandLine& flags) {
    cuda::CompileOptions options;
    options.options = flags.after_dashes("Whatever follows -- goes to NVRTC as it is.");
    options.architecture =
        flags
            .value("arch", "X.Y",
                   "Also sm_90a, or compute_90 for PTX alone (default: NVRTC's oldest)")
            .value_or("");
    options.defines = flags.values("-D,define", "NAME[=VALUE]", "Define a macro");
    for (const std::string& folder : flags.values("-I,include", "FOLDER", "Look for headers here"))
        options.include_folders.emplace_back(folder);
    if (const auto cap = flags.value("max-registers", "N", "Cap each thread's registers")) {
        options.max_registers = parse_number<int>(*cap);
        if (!options.max_registers)
            throw Error{Errc::bad_usage, "set", "--max-registers",
                        fmt::format("\"{}\" is not a whole number", *cap)};
    }
    options.instances =
        flags.values("instance", "NAME", "Make a template kernel, such as \"sum<float, 256>\"");
    options.check_bounds =
        flags.flag("check-bounds", "Make spans check their indices").value_or(false);
    return options;
}

/// The parameters as the driver takes them: an element kernel packs all of its own into one.
std::vector<Index> parameter_bytes(const KernelSignature& signature) {
    if (signature.element_rank > 0) return {signature.bytes};
    std::vector<Index> sizes;
    sizes.reserve(signature.parameters.size());
    for (const KernelParameter& parameter : signature.parameters) sizes.push_back(parameter.bytes);
    return sizes;
}

std::string listing(const cuda::Program& program) {
    std::string text = fmt::format("{} for {}\n\nKernels:\n", program.name, program.architecture);
    if (program.ptx.empty())
        text += "  unknown; with these options NVRTC gives no PTX\n";
    else if (program.kernels.empty())
        text += "  none; a template kernel needs --instance\n";
    for (const auto& [signature, symbol, registers, shared_bytes] : program.kernels) {
        text += fmt::format("  {}\n", to_string(signature));
        if (symbol != signature.name) text += fmt::format("    symbol      {}\n", symbol);
        if (signature.bytes > 0)
            text += fmt::format("    parameters  {} bytes\n",
                                fmt::join(parameter_bytes(signature), " + "));
        if (!program.cubin.empty())
            text += fmt::format("    registers   {}\n    shared      {} bytes\n", registers,
                                shared_bytes);
    }
    if (!program.globals.empty()) text += "\nGlobals:\n";
    for (const cuda::GlobalInfo& global : program.globals)
        text += fmt::format("  {} {}, {} bytes\n", global.constant ? "__constant__" : "__device__",
                            global.name, global.bytes);
    return text;
}

Json report_of(const cuda::Program& program) {
    Json::List kernels, globals;
    const auto if_native = [&](auto figure) { return program.cubin.empty() ? Json{} : figure; };
    for (const auto& [signature, symbol, registers, shared_bytes] : program.kernels) {
        const std::vector<Index> sizes = parameter_bytes(signature);
        kernels.push_back(Json::object({{"name", signature.name},
                                        {"symbol", symbol},
                                        {"signature", to_string(signature)},
                                        {"parameter_bytes", Json::List(sizes.begin(), sizes.end())},
                                        {"registers", if_native(registers)},
                                        {"shared_bytes", if_native(shared_bytes)}}));
    }
    for (const cuda::GlobalInfo& global : program.globals)
        globals.push_back(Json::object(
            {{"name", global.name}, {"bytes", global.bytes}, {"constant", global.constant}}));
    return Json::object({{"architecture", program.architecture},
                         {"kernels", std::move(kernels)},
                         {"globals", std::move(globals)}});
}

bool is_play_file(const Path& file) {
    std::error_code unknown; // A pipe can be read only once.
    return is_regular_file(file, unknown) &&
           read_start(file, max_play_bytes).find("<baton/play.hpp>") != std::string::npos;
}

cuda::Program compile(const Path& file, const cuda::CompileOptions& options) {
    try {
        const cuda::Compiler compiler;
        return is_play_file(file) ? compile_play_file(compiler, file, options)
                                  : compiler.compile_file(file, options);
    } catch (const Error& error) {
        if (error.code() != Errc::compile_failed) throw;
        // Here the source is the user's input, not a part of the program.
        throw Error{Errc::bad_input, error.action(), error.object(), error.cause()};
    }
}

} // namespace

int compile_command(CommandLine& flags) {
    const cuda::CompileOptions options = read_options(flags);
    const std::optional<Path> output =
        flags.value("-o,output", "FILE", "Write the cubin, or PTX if the name ends in .ptx");
    const std::optional<Path> report = flags.report_path();
    const std::optional<Path> file = flags.operand("FILE", "CUDA C++ source");
    if (!flags.finish()) return 0;
    if (!file)
        throw Error{Errc::bad_usage, "compile", "",
                    "name a file, as in: baton compile sum.cu --arch 9.0"};
    for (const auto& target : {output, report})
        if (std::error_code absent; target && equivalent(*target, *file, absent))
            throw Error{Errc::bad_usage, "write", target->native(), "it is the source file"};
    const bool wants_ptx = output && lower_case(output->extension().native()) == ".ptx";
    if (output) check_writable(*output);
    if (output && !wants_ptx && options.architecture.starts_with("compute_"))
        throw Error{Errc::bad_usage, "write", output->native(),
                    options.architecture + " gives PTX alone, so the name must end in .ptx"};

    const cuda::Program program = compile(*file, options);
    if (!program.log.empty()) print_notice("NVRTC says\n" + program.log);
    const std::string& image = wants_ptx ? program.ptx : program.cubin;
    if (output && image.empty())
        throw Error{
            Errc::bad_usage, "write", output->native(),
            fmt::format("with these options NVRTC gives no {}", wants_ptx ? "PTX" : "cubin")};
    if (output) write_file(*output, image);
    if (report != "-") write_standard_output(listing(program));
    if (report) write_report(*report, report_of(program));
    return 0;
}

} // namespace baton::tools
