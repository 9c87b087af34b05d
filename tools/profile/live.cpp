// The profiler's page in the gallery: repeats a small sweep, a few milliseconds in each frame.
#include <commands.hpp>

#include "imgui_renderer.hpp"
#include "output.hpp"
#include "parse.hpp"

#include <baton/app/sample.hpp>
#include <baton/app/widgets.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/diagnostics/profile/profiler.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::tools {
namespace {

using profile::Case;
using profile::Result;

constexpr double slice_us = 8e3;
/// A way whose slices take this long is not tried at larger sizes, which would stall the window.
constexpr double longest_slice_us = 30e3;
constexpr int slices_for_each_case = 2;
/// What is shown is the median of this many rounds, so that one disturbance does not move it.
constexpr Index rounds_kept = 5;

class LivePage {
public:
    LivePage(const Interop& interop, const profile::PlanOptions& options)
        : context_(interop.context()), profiler_(interop, {.case_us = slice_us, .least_frames = 1}),
          report_(profiler_.empty_report()) {
        for (const Case& what : plan(options))
            if (!interop.obstacle(what.way.route)) entries_.push_back({what});
        if (const auto obstacle = interop.obstacle(Route::map))
            report_.skipped.push_back({"map", *obstacle});
        report_.limits = profiler_.measure_limits(Index{8} << 20);
    }

    void operator()(Frame& frame) {
        if (frame.advancing()) {
            gl::Fence{context_}.wait(); // Keeps the last frame's drawing out of the measurement.
            measure_a_slice();
        }
        frame.ui([&] { draw_panel(); });
        draw_charts();
    }

    void finish(Json& results) const { results = to_json(report_); }

private:
    struct Entry {
        Case what;
        std::vector<Result> rounds;
        bool stalls = false, failed = false;
    };

    /// Whether this case would stall the window, judging by the next smaller size.
    bool is_too_slow(Index index) const {
        constexpr Index always_measured_bytes = 256 << 10;
        if (entries_[index].what.bytes() <= always_measured_bytes) return false;
        for (Index below = index; below-- > 0;)
            if (entries_[below].what.way == entries_[index].what.way)
                return entries_[below].stalls || entries_[below].rounds.empty() ||
                       is_too_slow(below);
        return false;
    }

    void next_case() {
        profiler_.reset();
        slices_ = 0;
        quickest_slice_us_ = longest_slice_us;
        for (Index tried = 0; tried < entries_.size(); ++tried) {
            current_ = (current_ + 1) % entries_.size();
            if (!entries_[current_].failed && !is_too_slow(current_)) return;
        }
    }

    void measure_a_slice() {
        Entry& entry = entries_[current_];
        try {
            const double start = now_us();
            const Result result = profiler_.measure(entry.what).value();
            quickest_slice_us_ = std::min(quickest_slice_us_, now_us() - start);
            if (++slices_ < slices_for_each_case) return;
            entry.stalls = quickest_slice_us_ >= longest_slice_us;
            entry.rounds.push_back(result);
            if (entry.rounds.size() > rounds_kept) entry.rounds.erase(entry.rounds.begin());
        } catch (const Error& error) {
            if (error.code() != Errc::out_of_memory && error.code() != Errc::gl_failed) throw;
            entry.failed = true;
            report_.skipped.push_back({entry.what.name(), std::string{error.cause()}});
        }
        report_.results.clear();
        for (const Entry& each : entries_) {
            std::vector<Result> rounds = each.rounds;
            std::ranges::sort(rounds, {}, &Result::us);
            if (!rounds.empty()) report_.results.push_back(rounds[(rounds.size() - 1) / 2]);
        }
        next_case();
    }

    void draw_panel() const {
        ui::heading("Measuring");
        ui::figure(entries_[current_].what.way_name(), entries_[current_].what.size_name());
        ui::heading("Plain copies");
        for (const profile::Limit& limit : report_.limits)
            ui::figure(limit.name, format_speed(limit.gb_per_s) + " GB/s");
        ui::heading("Advice");
        for (const std::string& sentence : advise(report_)) ui::note(sentence);
        for (const std::string& line : missing_from(report_)) ui::note("Not measured: " + line);
        ui::note("Sizes that would stall this window are left to the baton profile command.");
    }

    void draw_charts() const {
        const std::vector<profile::Job> jobs = jobs_of(report_);
        if (jobs.empty()) return;
        // The largest job that has been measured in every way.
        const profile::Job& job = *std::ranges::max_element(
            jobs.rbegin(), jobs.rend(), {}, [](const profile::Job& ways) { return ways.size(); });
        CurveChart chart{.title = "Time for a frame"};
        for (const Result& result : report_.results) chart.results.push_back(&result);

        constexpr float gap = 0.8f, panel = 19.5f + 2 * gap;
        const Vec2 available = ImGuiRenderer::display_size();
        const float width = std::max(available.x - 2 * panel, 24.0f),
                    bars = stage_bars_height(job.size());
        const float rest = available.y - bars - 3 * gap;
        const bool has_two = rest > 28;
        Vec2 corner{std::max((available.x - width) / 2, std::min(panel, available.x - width)), gap};
        const auto card = [&](float height, const auto& draw) {
            ImGuiRenderer renderer{corner, {width, height}};
            draw(renderer, Vec2{width, height});
            corner.y += height + gap;
        };
        const auto curves = [&](ChartRenderer& renderer, Vec2 size) {
            draw_curves(renderer, size, chart);
        };
        card(has_two ? (rest - gap) / 2 : std::max(rest, 12.0f), curves);
        chart.title = "GB/s";
        chart.y_axis = CurveChart::YAxis::speed;
        chart.limits = report_.limits;
        if (has_two) card((rest - gap) / 2, curves);
        card(bars, [&](ChartRenderer& renderer, Vec2 size) {
            draw_stage_bars(renderer, size,
                            fmt::format("Each stage alone, at {}", job[0]->what.size_name()), job);
        });
    }

    gl::Context context_;
    profile::Profiler profiler_;
    profile::Report report_;
    std::vector<Entry> entries_;
    Index current_ = 0;
    int slices_ = 0;
    double quickest_slice_us_ = longest_slice_us;
};

} // namespace

Sample profile_page() {
    return {"profile", "What each route costs on this machine, measured live", [](Setup& setup) {
                const std::string& resource = setup.choice(
                    "format", "buffer", {"buffer", "rgba8", "rgba16f", "rgba32f", "r8", "r32f"},
                    {.help = "A buffer, or a texture's format", .restarts = true});
                const std::string& direction =
                    setup.choice("direction", "to-gl", {"to-gl", "from-gl", "both"},
                                 {.help = "Which way the data goes", .restarts = true});
                const int& count = setup.parameter(
                    "count", 1, {1, 16}, {.help = "Resources in each frame", .restarts = true});
                return LivePage{setup.interop(),
                                {.resources = {parse_resource(resource)},
                                 .directions = {parse_direction(direction)},
                                 .counts = {Index(count)},
                                 .latencies = {1},
                                 .batched = true,
                                 .largest_bytes = Index{64} << 20}};
            }};
}

} // namespace baton::tools
