// baton profile: what a hand-over costs on this machine, and which route to use.
#include <commands.hpp>

#include "output.hpp"
#include "read_report.hpp"
#include "request.hpp"

#include <baton/app/progress.hpp>
#include <baton/app/window.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/gl/headless.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace baton::tools {
namespace {

using profile::Case;
using profile::Report;

/// Owns the GL context to measure in: a headless one, or a window that shows the progress.
class ContextOwner {
public:
    explicit ContextOwner(const ProfileRequest& request) {
        if (!request.window) {
            headless_.emplace(gl::HeadlessOptions{request.device.index});
            return;
        }
        window_.emplace(WindowOptions{.title = "Baton: profile", .size = IVec2{640, 360}});
        window_->set_vsync(false); // Or every case would take one refresh.
        picture_.emplace(context(), IVec2{640, 360});
        show_progress("starting", 0);
    }

    const gl::Context& context() const {
        return window_ ? window_->context() : headless_->context();
    }
    void present() { window_->show(*picture_); }

    bool closed() {
        if (window_ && now_us() > next_poll_us_) {
            window_->poll();
            next_poll_us_ = now_us() + 50e3;
        }
        return window_ && window_->wants_to_close();
    }

    /// Draws a progress bar across the window, and puts `title` in its title bar.
    void show_progress(const std::string& title, double fraction) {
        if (!window_) return;
        window_->set_title("Baton: profiling " + title);
        const IVec2 size = picture_->size();
        std::vector<Rgba8> pixels(Index(size.x) * size.y, Rgba8(Vec4{0.05f, 0.06f, 0.09f, 1}));
        for (int y = size.y / 2 - 5; y < size.y / 2 + 5; ++y)
            for (int x = size.x / 8, length = size.x * 3 / 4, i = 0; i < length; ++i)
                pixels[y * size.x + x + i] = Rgba8(
                    i < fraction * length ? Vec4{0.5f, 0.71f, 1, 1} : Vec4{0.16f, 0.19f, 0.25f, 1});
        picture_->colour().upload({}, pixels.data());
    }

private:
    std::optional<Window> window_;
    std::optional<gl::HeadlessContext> headless_;
    std::optional<gl::Framebuffer> picture_;
    double next_poll_us_ = 0;
};

/// Throws `unavailable` if a route that --route names does not work.
Interop open_interop(const gl::Context& context, const ProfileRequest& request) {
    const std::vector<Route>& routes = request.plan.routes;
    InteropOptions options{request.device};
    for (const Route route : routes)
        if (!options.route || route != Route::copy) options.route = route;
    Interop interop{context, options};
    for (const Route route : routes)
        if (const auto obstacle = interop.obstacle(route))
            throw Error{Errc::unavailable, "use route", to_string(route), *obstacle};
    return interop;
}

Error no_common_cases(const Path& path) {
    return {Errc::bad_input, "compare with", path.string(),
            "it holds none of these cases; give the flags that it was made with"};
}

/// Another program can slow any one case down. A regression must show each time that it is tried.
void confirm_regressions(profile::Profiler& profiler, const Report& old, double tolerance,
                         Report& report) {
    for (int attempt = 0; attempt < 3; ++attempt)
        for (const Case& what : compare(old, report, tolerance).regressions()) {
            profiler.reset();
            const std::optional<profile::Result> again = profiler.measure(what);
            if (!again) return;
            profile::Result& kept =
                *std::ranges::find(report.results, what, &profile::Result::what);
            if (again->us < kept.us) kept = *again;
        }
}

Report measure(ProfileRequest request, const std::optional<Report>& old) {
    // Keeps --quick under its 20 seconds on a slow or busy machine.
    double deadline_us = request.plan.quick ? now_us() + 16e6 : HUGE_VAL;
    std::vector<Case> cases = plan(request.plan); // Refuses bad flags before anything opens.
    ContextOwner owner{request};
    const Interop interop = open_interop(owner.context(), request);
    if (request.plan.quick) {
        request.plan.largest_bytes = profile::quick_bytes(owner.context().is_software());
        cases = plan(request.plan);
    }
    if (old && std::ranges::none_of(cases, [&](const Case& what) { return find(*old, what); }))
        throw no_common_cases(*request.compare);

    std::optional<Progress> progress;
    profile::ProfilerOptions options = request.profiler;
    options.progress = [&](const Case& next, Index done, Index total) {
        if (!progress) progress.emplace("profile", total);
        progress->show(done, next.name());
        owner.show_progress(next.name(), double(done) / double(total));
    };
    options.stop = [&] { return interrupted() || owner.closed() || now_us() > deadline_us; };
    if (request.window) options.present = [&] { owner.present(); };

    profile::Profiler profiler{interop, options};
    Report report = profiler.sweep(cases);
    if (report.results.empty() && report.complete)
        throw Error{Errc::unavailable, "profile", report.skipped.back().name,
                    report.skipped.back().reason};
    progress.reset();
    if (!report.complete)
        print_notice(fmt::format("stopped after {} cases{}", report.results.size(),
                                 now_us() > deadline_us ? ": --quick has used up its time" : ""));
    deadline_us = HUGE_VAL;
    if (old) confirm_regressions(profiler, *old, request.tolerance, report);
    return report;
}

Json json_of(const profile::Comparison& comparison) {
    Json::List changes;
    for (const profile::Change& change : comparison.changes)
        changes.push_back(Json::object(
            {{"name", change.what.name()}, {"old_us", change.old_us}, {"us", change.us}}));
    return Json::object(
        {{"compared", comparison.compared},
         {"regressions", comparison.regressions().size()},
         {"changes", changes},
         {"lost_routes", Json::List{comparison.lost_routes.begin(), comparison.lost_routes.end()}},
         {"warnings", Json::List{comparison.warnings.begin(), comparison.warnings.end()}}});
}

void write_results(const ProfileRequest& request, const Report& report,
                   const std::optional<profile::Comparison>& comparison) {
    const auto write = [](const Path& path, const std::string& text) {
        if (path == "-")
            write_standard_output(text);
        else
            write_file(path, text);
    };
    // Files first: a closed pipe must not lose them.
    if (request.csv) write(*request.csv, csv_of(report));
    if (request.html) write(*request.html, page_of(report, comparison));
    if (request.json) {
        Json json = to_json(report);
        if (comparison) json.set("comparison", json_of(*comparison));
        write_report(*request.json, json);
    }
    if (!request.uses_standard_output()) write_standard_output(table_of(report, comparison));
}

} // namespace

int profile_command(CommandLine& flags) {
    const std::optional<ProfileRequest> request = read_request(flags);
    if (!request) return 0;
    const std::optional<Report> old =
        request->compare ? std::optional{read_report(*request->compare)} : std::nullopt;
    const Report report = request->load ? read_report(*request->load) : measure(*request, old);

    std::optional<profile::Comparison> comparison;
    if (old) comparison = compare(*old, report, request->tolerance);
    write_results(*request, report, comparison);
    for (const auto& [name, reason, wrong] : report.skipped)
        if (wrong) throw Error{Errc::wrong_result, "deliver", name, reason};
    if (!comparison) return 0;

    for (const std::string& warning : comparison->warnings) print_notice("warning: " + warning);
    for (const std::string& route : comparison->lost_routes)
        print_notice(fmt::format("regression: route {} has stopped working", route));
    if (!comparison->lost_routes.empty()) return 1;
    if (comparison->compared == 0 && report.complete) throw no_common_cases(*request->compare);
    const std::vector<Case> regressions = comparison->regressions();
    if (regressions.empty()) return 0;
    print_notice(fmt::format("regression in {} of {} cases; the worst is {}", regressions.size(),
                             comparison->compared, regressions.front().name()));
    return 1;
}

} // namespace baton::tools
