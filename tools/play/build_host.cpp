#include "build.hpp"

#include <baton/core/kernel_headers.hpp>
#include <baton/core/process.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <baton_play_glue.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <iomanip>
#include <sstream>
#include <utility>

namespace baton::tools {
namespace {

// A loop has no place for state of its own. Launches on the CPU end before they return.
detail::HostLoop running_loop = nullptr;
std::atomic<bool> has_crashed = false;
std::string_view crash_cause;

void guarded_loop(const void* arguments, Index first, Index end) {
    if (has_crashed) return;
    const auto cause = detail::crash_in([&] { running_loop(arguments, first, end); });
    if (cause && !has_crashed.exchange(true)) crash_cause = *cause;
}

/// As make reads it, CXX may hold a launcher or options too.
std::vector<std::string> compiler_command() {
    const std::string text = environment("CXX").value_or("");
    if (std::error_code absent; is_regular_file(Path{text}, absent)) return {text};
    std::vector<std::string> words;
    std::istringstream stream{text};
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    if (words.empty()) words.emplace_back("c++");
    return words;
}

/// For a string literal.
std::string c_escaped(std::string_view text) {
    std::string result;
    for (const unsigned char letter : text)
        result += letter < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03o}", letter)
                                                                  : std::string(1, char(letter));
    return result;
}

class HostBuild final : public Build {
public:
    HostBuild(const Path& file, const SharedLibrary& library) : file_(file) {
        const auto describe = library.find<void (*)(detail::HostPlay*)>("baton_describe");
        if (!describe) throw wrong_kernel(file, "paint");
        describe(&play_);
        if (!play_.paint.host_loop) throw wrong_kernel(file, "paint");
        evolves = play_.evolve.name != nullptr;
        if (evolves && !play_.evolve.host_loop) throw wrong_kernel(file, "evolve");
        for (const detail::HostSlider* slider = play_.sliders; slider; slider = slider->earlier) {
            sliders.push_back({slider->name, slider->range});
            values_.push_back(slider->value);
        }
    }

    void set_slider(Queue& /*queue*/, Index number, Uint32 bits) override {
        std::memcpy(values_.at(number), &bits, sizeof bits);
    }

    void launch(Queue& queue, Pass pass, Buffer<Vec4>& target, const Play& play) override {
        detail::KernelCode code = pass == Pass::paint ? play_.paint : play_.evolve;
        running_loop = std::exchange(code.host_loop, guarded_loop);
        has_crashed = false;
        queue.launch(Kernel<detail::PlaySignature>{code}, target.extent(), target, play);
        if (has_crashed)
            throw Error{Errc::bad_input, "run", file_.native(),
                        fmt::format("{} crashed: {}", code.name, crash_cause)};
    }

    BadIndex take_bad_index(Queue& /*queue*/) override {
        return std::exchange(*play_.bad_index, {});
    }

private:
    Path file_;
    detail::HostPlay play_{};
    std::vector<void*> values_;
};

/// Compiles play files into shared libraries. Its temporary folder holds Baton's headers, and each
/// library until that has been opened.
class HostCompiler {
public:
    HostCompiler() {
        create_directories(folder() / "baton/kernel");
        for (const KernelHeader& header : kernel_headers())
            write_file(folder() / header.name, header.text);
        for (const Source* glue : play_glue::all) write_file(folder() / glue->name(), glue->text());
    }

    std::unique_ptr<Build> build(const Path& file, const std::stop_token& stop) {
        // The standard headers take longer to compile than most files, so they are precompiled.
        if (builds_ == 0 && !compile_prologue(file, stop)) return nullptr;
        // Each build gets a new name, or the loader would return the library that it already has.
        const Path library = folder() / ("play-" + std::to_string(++builds_) + ".so");
        // A copy, because clang cannot include a file that has a quote in its name.
        const Path copy = folder() / "play_file.hpp";
        write_file(copy,
                   fmt::format("{}#line 1 \"{}\"\n{}\n", glsl_declarations(read_play_sources(file)),
                               c_escaped(file.native()),
                               without_byte_order_mark(read_file(file, max_play_bytes))));
        const auto warnings =
            compile(file,
                    {"-shared", "-Wl,--no-undefined", "-x", "c++", "-include", prologue(),
                     "-include", copy, "-iquote", absolute(file).parent_path(),
                     folder() / "host_epilogue.hpp", "-o", library},
                    stop);
        if (!warnings) return nullptr;
        auto built = std::make_unique<HostBuild>(file, SharedLibrary{library});
        remove(library);
        built->warnings = *warnings;
        return built;
    }

private:
    const Path& folder() const { return folder_.path(); }
    std::string prologue() const { return folder() / "host_prologue.hpp"; }

    bool compile_prologue(const Path& file, const std::stop_token& stop) const {
        try {
            return compile(file, {"-x", "c++-header", prologue(), "-o", prologue() + ".gch"}, stop)
                .has_value();
        } catch (const Error& error) {
            // It has refused -std=c++20, or the prologue has refused it.
            if (error.cause().find("c++20") == std::string_view::npos) throw;
            throw Error{Errc::unavailable, "compile", file.native(),
                        fmt::format("the compiler, {}, is too old; name g++ 11, clang++ 15 or a "
                                    "later one in CXX",
                                    fmt::join(compiler_, " "))};
        }
    }

    /// Gives the compiler's warnings, or nothing if it was stopped.
    std::optional<std::string> compile(const Path& file, const std::vector<std::string>& arguments,
                                       const std::stop_token& stop) const {
        // Unlike Baton itself, the result runs on this machine alone.
        std::vector<std::string> command{"-std=c++20",
                                         "-O2",
                                         "-march=native",
                                         "-fPIC",
                                         "-fstack-clash-protection",
                                         "-fvisibility=hidden",
                                         "-fopenmp-simd",
                                         "-fno-math-errno",
                                         "-fno-trapping-math",
                                         "-Wno-narrowing",
                                         "-Werror=return-type",
                                         "-Wfatal-errors",
                                         "-I",
                                         folder()};
        command.insert(command.begin(), compiler_.begin(), compiler_.end());
        command.insert(command.end(), arguments.begin(), arguments.end());
        // LC_ALL=C gives ASCII quotes, which the overlay's font has. TMPDIR puts the compiler's
        // temporary files in the folder, so that they are removed with it.
        Process compiler{command, {.environment = {"LC_ALL=C", "TMPDIR=" + folder().string()}}};
        while (!compiler.wait_for(0.02))
            if (stop.stop_requested() || interrupted()) return std::nullopt;

        std::string log{trim(compiler.errors())};
        if (log.starts_with("In file included from <")) log.erase(0, log.find('\n') + 1);
        if (compiler.wait() != 0)
            throw Error{Errc::compile_failed, "compile", file.native(),
                        fmt::format("{} says\n{}", fmt::join(compiler_, " "), log)};
        return log;
    }

    TemporaryFolder folder_;
    std::vector<std::string> compiler_ = compiler_command();
    int builds_ = 0;
};

} // namespace

Builder host_builder() {
    return [compiler = std::make_shared<HostCompiler>()](const Path& file,
                                                         const std::stop_token& stop) {
        return compiler->build(file, stop);
    };
}

} // namespace baton::tools
