// One run from its flags to its files.
#include <baton/app/frame_loop.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <set>

namespace baton {
namespace {

using detail::FrameLoop;
using detail::Gallery;
using detail::Stage;

Json json_of(const Summary& summary) {
    return Json::object({{"median_us", summary.median_us}, {"p99_us", summary.p99_us}});
}

Json report_of(const Gallery& gallery, Stage& stage, const FrameLoop& loop, Json results) {
    Json stages = Json::object();
    for (const StageTimes& times : stage.timeline->stages())
        stages.set(times.label, json_of(times.summary));
    const Interop& interop = stage.interop();
    return Json::object({{"sample", gallery.sample().name},
                         {"backend", to_string(interop.device().backend())},
                         {"device", interop.device().name()},
                         {"gl_renderer", interop.context().renderer()},
                         {"route", to_string(interop.route())},
                         {"frames", loop.frames()},
                         {"frame", json_of(loop.frame_time())},
                         {"stages", std::move(stages)},
                         {"results", std::move(results)}});
}

/// A sample declares its flags as it sets up, so the help needs a set-up.
void declare_flags(const Sample& sample, ParameterSources& sources, Stage& stage) {
    stage.quiet = true;
    try {
        const Gallery::Running trial{sample, sources, stage};
    } catch (const Error& error) {
        print_notice(fmt::format("the help may lack some flags: {}", error.what()));
    }
}

/// A sample may write over its own input, which it has read. Any other file is named only once.
void check_files_differ(const detail::RunOptions& options, const Parameters& parameters) {
    std::set<Path> taken;
    const auto resolved = [](const Path& path) {
        std::error_code unknown;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path), unknown);
    };
    const auto take = [&](const Path& path) {
        if (path.empty() || path == "-" || std::filesystem::is_other(path)) return;
        if (!taken.insert(resolved(path)).second)
            throw Error{Errc::bad_usage, "write", path.string(),
                        "another flag names the same file"};
    };
    for (const Parameter& parameter : parameters.all())
        if (parameter.kind == Parameter::Kind::output_file) take(parameter.text());
    for (const Parameter& parameter : parameters.all())
        if (parameter.kind == Parameter::Kind::input_file && !parameter.text().empty())
            taken.insert(resolved(parameter.text()));
    for (const Path& path :
         {options.config, options.screenshot, options.trace, options.report.value_or("")})
        take(path);
}

void write_files(Gallery& gallery, Stage& stage, FrameLoop& loop) {
    const detail::RunOptions& options = stage.options;
    const bool unseen = stage.lacks_display() && options.screenshot.empty();
    const Path picture =
        unseen ? detail::unused_name(gallery.sample().name, "png") : options.screenshot;
    if (!picture.empty()) loop.ensure_picture();
    stage.collect_timings(true);
    stage.queue().time_into(nullptr); // What the sample does to finish is no part of a frame.

    Json results = Json::object();
    gallery.finish(results);
    if (!picture.empty()) stage.save_picture(picture);
    if (stage.lacks_display())
        print_notice("saved the last frame as " + std::filesystem::absolute(picture).string());
    if (!options.trace.empty()) write_file(options.trace, stage.timeline->chrome_trace());
    if (options.report)
        write_report(*options.report, report_of(gallery, stage, loop, std::move(results)));
}

} // namespace

void run_gallery(std::span<const Sample> gallery, Index first, const std::string& command,
                 Words arguments) {
    ParameterSources sources{{}, {command, gallery[first].summary, std::move(arguments)}};
    Stage stage{detail::read_run_options(sources)};
    std::optional<Gallery> running;
    if (sources.command_line.wants_help())
        declare_flags(gallery[first], sources, stage);
    else
        running.emplace(gallery, first, sources, stage);
    if (!sources.finish()) return;
    check_files_differ(stage.options, running->running().setup);

    FrameLoop loop{*running, stage};
    loop.run();
    write_files(*running, stage, loop);
}

int run(const Sample& sample, int argc, char** argv) {
    return guarded_main([&] {
        const std::string command = argc > 0 ? Path{argv[0]}.filename().string() : sample.name;
        run_gallery({&sample, 1}, 0, command, {argv + std::min(argc, 1), argv + argc});
        return 0;
    });
}

} // namespace baton
