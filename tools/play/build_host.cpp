#include "build.hpp"

#include <baton/core/kernel_headers.hpp>
#include <baton/core/process.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <baton_play_glue.hpp>

#include <fmt/format.h>

#include <utility>

namespace baton::tools {
namespace {

class HostBuild final : public Build {
public:
    HostBuild(const Path& file, const SharedLibrary& library) {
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
        const Kernel<detail::PlaySignature> kernel{pass == Pass::paint ? play_.paint
                                                                       : play_.evolve};
        queue.launch(kernel, target.extent(), target, play);
    }

    BadIndex take_bad_index(Queue& /*queue*/) override {
        return std::exchange(*play_.bad_index, {});
    }

private:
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
        if (builds_ == 0 &&
            !compile(file, {"-x", "c++-header", prologue(), "-o", prologue() + ".gch"}, stop))
            return nullptr;
        // Each build gets a new name, or the loader would return the library that it already has.
        const Path library = folder() / ("play-" + std::to_string(++builds_) + ".so");
        // A copy, because clang cannot include a file that has a quote in its name.
        const Path copy = folder() / "play_file.hpp";
        write_file(copy, fmt::format("{}#line 1 {:?}\n{}\n",
                                     glsl_declarations(read_play_sources(file)), file.native(),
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

    /// Gives the compiler's warnings, or nothing if it was stopped.
    std::optional<std::string> compile(const Path& file, const std::vector<std::string>& arguments,
                                       const std::stop_token& stop) const {
        // Unlike Baton itself, the result runs on this machine alone.
        std::vector<std::string> command{compiler_,
                                         "-std=c++20",
                                         "-O2",
                                         "-march=native",
                                         "-fPIC",
                                         "-fvisibility=hidden",
                                         "-fopenmp-simd",
                                         "-fno-math-errno",
                                         "-fno-trapping-math",
                                         "-Wno-narrowing",
                                         "-Werror=return-type",
                                         "-Wfatal-errors",
                                         "-I",
                                         folder()};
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
                        compiler_ + " says\n" + log};
        return log;
    }

    TemporaryFolder folder_;
    std::string compiler_ = environment("CXX").value_or("c++");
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
