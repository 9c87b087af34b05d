#include "build.hpp"

#include <baton/cuda/compiler.hpp>

#include <baton_play_glue.hpp>

#include <algorithm>

namespace baton::tools {
namespace {

std::optional<cuda::Function> find_pass(const cuda::Module& module, const Path& file,
                                        const std::string& name) {
    std::optional<cuda::Function> kernel = module.find(name);
    if (!kernel) return kernel;
    const KernelSignature& found = kernel->signature();
    const std::array types{type_name<Span2<Vec4>>(), type_name<Play>()};
    if (found.name != name || found.element_rank != 2 ||
        !std::ranges::equal(found.parameters, types, {}, &KernelParameter::type))
        throw wrong_kernel(file, name);
    return kernel;
}

class CudaBuild final : public Build {
public:
    CudaBuild(const cuda::Context& context, const cuda::Program& program)
        : module_(context, program), paint_(find_pass(module_, program.name, "paint")),
          evolve_(find_pass(module_, program.name, "evolve")),
          bad_index_(module_.global<BadIndex>("baton_bad_index")) {
        if (!paint_) throw wrong_kernel(program.name, "paint");
        evolves = evolve_.has_value();
        warnings = program.log;

        constexpr std::string_view suffix = "_baton_slider";
        const cuda::Stream stream{context, "sliders"};
        for (const cuda::GlobalInfo& global : program.globals) {
            if (!global.name.ends_with(suffix)) continue;
            const std::string name = global.name.substr(0, global.name.size() - suffix.size());
            sliders.push_back({name.substr(name.rfind(':') + 1),
                               module_.global<detail::SliderRange>(global.name).read(stream)[0]});
            values_.push_back(module_.global<Uint32>(name));
        }
    }

    void set_slider(Queue& queue, Index number, Uint32 bits) override {
        values_.at(number).write(queue.cuda(), bits);
    }

    void launch(Queue& queue, Pass pass, Buffer<Vec4>& target, const Play& play) override {
        queue.launch(pass == Pass::paint ? *paint_ : *evolve_, target.extent(), target, play);
    }

    BadIndex take_bad_index(Queue& queue) override {
        const BadIndex found = bad_index_.read(queue.cuda())[0];
        if (found.rank > 0) bad_index_.write(queue.cuda(), BadIndex{});
        return found;
    }

private:
    cuda::Module module_;
    std::optional<cuda::Function> paint_, evolve_;
    cuda::Global<BadIndex> bad_index_;
    std::vector<cuda::Global<Uint32>> values_;
};

} // namespace

cuda::Program compile_play_file(const cuda::Compiler& compiler, const Path& file,
                                cuda::CompileOptions options) {
    const PlaySources sources = read_play_sources(file);
    const std::string prologue = std::string{play_glue::cuda_prologue_hpp.text()} +
                                 math_undefs(sources) + glsl_declarations(sources);
    options.headers.emplace_back("baton/play_prologue", prologue);
    options.options.emplace_back("--pre-include=baton/play_prologue");
    // The prologue holds its contents. This would hide a header of the file's own by that name.
    const auto is_own_math_h = [](const auto& source) {
        return source.first.filename() == "math.h" && source.second;
    };
    if (std::ranges::none_of(sources, is_own_math_h)) options.headers.emplace_back("math.h", "");
    return compiler.compile_file(file, options);
}

Builder cuda_builder(const Device& device) {
    const cuda::Compiler compiler;
    // Fast maths, because the exact sine is a lot of code: inlined at each use, it makes a reload
    // take well over a second.
    const cuda::CompileOptions options{
        .architecture = compiler.architecture_for(device.limits()->capability),
        .check_bounds = true,
        .options = {"--pre-include=baton/play.hpp", "--use_fast_math"}};
    return [=](const Path& file, const std::stop_token& /*stop*/) {
        return std::make_unique<CudaBuild>(device.cuda(),
                                           compile_play_file(compiler, file, options));
    };
}

} // namespace baton::tools
