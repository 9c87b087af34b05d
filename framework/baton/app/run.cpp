// Runs a sample: reads its flags, runs the frame loop, and writes its output files.
#include <baton/app/sample.hpp>

#include <baton/app/detail/frame_loop/fault_watch.hpp>
#include <baton/app/detail/frame_loop/frame_loop.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <set>

namespace baton {
namespace {

using detail::Application;
using detail::FrameLoop;
using detail::Gallery;

Json json_of(const Summary& summary) {
    return Json::object({{"median_us", summary.median_us}, {"p99_us", summary.p99_us}});
}

/// Without a `loop`, the run had no GL, and the sample counted the frames.
Json report_of(const Gallery& gallery, Application& app, const FrameLoop* loop, Json results) {
    Json stages = Json::object();
    for (const StageTimes& times : app.timeline->stages())
        stages.set(times.label, json_of(times.summary));
    const Device& device = app.queue().device();
    return Json::object({{"sample", gallery.sample().name},
                         {"backend", to_string(device.backend())},
                         {"device", device.name()},
                         {"gl_renderer", loop ? app.interop().context().renderer() : "none"},
                         {"route", loop ? to_string(app.interop().route()) : "none"},
                         {"frames", loop ? loop->frames() : app.timeline->frame()},
                         {"frame", json_of(loop ? loop->frame_time() : Summary{})},
                         {"hand_over", json_of(app.timeline->hand_over())},
                         {"stages", std::move(stages)},
                         {"results", std::move(results)}});
}

/// A sample declares its flags as it sets up, so the help needs a set-up.
void declare_flags(const Sample& sample, detail::ParameterSources& sources, Application& app) {
    app.quiet = true;
    try {
        const Gallery::Instance trial{sample, sources, app};
    } catch (const Error& error) {
        print_notice(fmt::format("the help may lack some flags: {}", error.what()));
    }
}

/// A sample may write over its own input, which it has read. Any other file is named only once.
void check_files_differ(const detail::RunOptions& options, const Setup& setup) {
    std::set<Path> taken;
    const auto take = [&](const Path& path) {
        if (path.empty() || path == "-" || std::filesystem::is_other(path)) return;
        if (!taken.insert(resolved(path)).second)
            throw Error{Errc::bad_usage, "write", path.string(),
                        "the run uses the same file for something else"};
    };
    for (const std::string& path : options.configs) taken.insert(resolved(path));
    for (const Parameter& parameter : setup.all())
        if (parameter.kind == Parameter::Kind::output_file) take(parameter.text());
    for (const Parameter& parameter : setup.all()) {
        if (parameter.kind != Parameter::Kind::input_file || parameter.text().empty()) continue;
        taken.insert(resolved(parameter.text()));
        for (const std::string& path : parameter.values) taken.insert(resolved(path));
    }
    for (const Path& path : setup.other_inputs) taken.insert(resolved(path));
    for (const Path& path :
         {options.screenshot, options.record, options.trace, options.report.value_or("")})
        take(path);
}

/// Runs every step, so that no file is lost because another could not be written, and then throws
/// the first failure.
void attempt_each(std::initializer_list<std::function<void()>> steps) {
    std::exception_ptr first;
    for (const auto& step : steps) {
        try {
            step();
        } catch (const Error&) {
            if (!first) first = std::current_exception();
        }
    }
    if (first) std::rethrow_exception(first);
}

void write_pictures(const Gallery& gallery, Application& app, FrameLoop& loop) {
    const detail::RunOptions& options = app.options;
    const bool has_no_output =
        app.lacks_display() && options.screenshot.empty() && options.record.empty();
    const Path picture =
        has_no_output ? detail::unused_file_name(gallery.sample().name, "png") : options.screenshot;
    if (!picture.empty() || !options.record.empty()) loop.ensure_picture();
    const auto save_picture = [&] {
        if (picture.empty()) return;
        app.save_picture(picture);
        if (app.lacks_display())
            print_notice("saved the last frame as " + std::filesystem::absolute(picture).string());
    };
    attempt_each({[&] { app.finish_recording(); }, save_picture});
}

/// Writes the sample's own files, the trace and the report.
void write_results(Gallery& gallery, Application& app, const FrameLoop* loop) {
    const detail::RunOptions& options = app.options;
    if (loop) {
        app.collect_timings(true);
        app.queue().time_into(nullptr); // What the sample does to finish is no part of a frame.
    }
    const auto finish_and_report = [&] {
        Json results = Json::object();
        gallery.finish(results);
        if (options.report)
            write_report(*options.report, report_of(gallery, app, loop, std::move(results)));
    };
    const auto write_trace = [&] {
        if (options.trace == "-")
            write_standard_output(app.timeline->chrome_trace());
        else if (!options.trace.empty())
            write_file(options.trace, app.timeline->chrome_trace());
    };
    attempt_each({finish_and_report, write_trace});
    if (app.failure_at_end) throw Error{*app.failure_at_end};
}

/// False if it must start again, as `--serve` proved to be the sample's own flag.
bool try_gallery(std::span<const Sample> gallery, Index first, const std::string& command,
                 Words arguments, bool may_serve) {
    detail::ParameterSources sources{{}, {command, gallery[first].summary, std::move(arguments)}};
    // Declared first so that it outlives `app`, whose destructor waits for GL.
    std::optional<detail::FaultWatch> fault_watch;
    Application app{detail::read_run_options(sources)};
    app.on_open = [&](const Device& device) { fault_watch.emplace(device, app.presented); };
    if (may_serve)
        app.expects_to_serve = [&] { return detail::asks_to_serve(sources.command_line); };
    std::optional<Gallery> running;
    if (sources.command_line.wants_help())
        declare_flags(gallery[first], sources, app);
    else
        running.emplace(gallery, first, sources, app);
    if (running && sources.has_guessed_wrong()) running->restart();
    if (app.assumed_serving() && !app.is_served()) return false;
    const std::optional<ServeOptions> serve = detail::read_serve_options(sources.command_line);
    if (!sources.finish()) return true;
    check_files_differ(app.options, running->running().setup);
    if (app.skips_frames()) {
        write_results(*running, app, nullptr);
        return true;
    }

    if (serve) app.serve(*serve);
    FrameLoop loop{*running, app};
    loop.run();
    attempt_each({[&] { write_pictures(*running, app, loop); },
                  [&] { write_results(*running, app, &loop); }});
    return true;
}

} // namespace

void run_gallery(std::span<const Sample> gallery, Index first, const std::string& command,
                 Words arguments) {
    if (!try_gallery(gallery, first, command, arguments, true))
        try_gallery(gallery, first, command, std::move(arguments), false);
}

int run(const Sample& sample, int argc, char** argv) {
    return guarded_main([&] {
        const std::string command = argc > 0 ? Path{argv[0]}.filename().string() : sample.name;
        run_gallery({&sample, 1}, 0, command, {argv + std::min(argc, 1), argv + argc});
        return 0;
    });
}

} // namespace baton
