// Turns results into advice. Nothing here knows which route ought to win.
#include <baton/diagnostics/profile/report.hpp>

#include <baton/core/text.hpp>
#include <baton/diagnostics/profile/compare.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace baton::profile {
namespace {

using Sentences = std::vector<std::string>;

/// A speed-up below this is not worth changing a program for.
constexpr double worthwhile = 1.1;

template <class Filter> const Result* fastest(const Job& job, Filter counts) {
    const Result* best = nullptr;
    for (const Result* result : job)
        if (counts(result->what.way) && (!best || result->us < best->us)) best = result;
    return best;
}

/// The fastest of Baton's routes that show the data in the same frame.
const Result* fastest_without_lag(const Job& job) {
    return fastest(job, [](const Way& way) { return !way.bare && way.latency == 0; });
}

/// Jobs that differ in size alone, smallest first.
using Series = std::vector<Job>;

const Case& first_of(const Series& sizes) {
    return sizes.front().front()->what;
}

std::vector<Series> series_of(const std::vector<Job>& jobs) {
    std::vector<Series> all;
    for (const Job& job : jobs) {
        if (!fastest_without_lag(job)) continue;
        const Case& what = job.front()->what;
        const auto alike = std::ranges::find_if(all, [&](const Series& sizes) {
            const Case& other = first_of(sizes);
            return other.resource == what.resource && other.direction == what.direction &&
                   other.count == what.count;
        });
        (alike == all.end() ? all.emplace_back() : *alike).push_back(job);
    }
    // In a sweep, what was measured at one size only is there to be compared with the rest.
    if (std::ranges::any_of(all, [](const Series& sizes) { return sizes.size() > 1; }))
        std::erase_if(all, [](const Series& sizes) { return sizes.size() == 1; });
    for (Series& sizes : all)
        std::ranges::sort(sizes, {}, [](const Job& job) { return job[0]->what.bytes(); });
    return all;
}

/// "copy up to 64 KiB, then map".
std::string choice_for(const Series& sizes) {
    Way chosen = fastest_without_lag(sizes.back())->what.way;
    std::string choice = chosen.name();
    for (const Job& job : std::views::reverse(sizes)) {
        const Result& best = *fastest_without_lag(job);
        const Result* kept = fastest(job, [&](const Way& way) { return way == chosen; });
        if (kept && kept->us < worthwhile * best.us) continue;
        chosen = best.what.way;
        choice = fmt::format("{} up to {}, then {}", chosen.name(), best.what.size_name(), choice);
    }
    return choice;
}

/// "takes 350 us a frame, against 1.02 ms by copy".
std::string evidence_for(const Job& job) {
    const Result& best = *fastest_without_lag(job);
    const Result* other = fastest(
        job, [&](const Way& way) { return !way.bare && way.latency == 0 && way != best.what.way; });
    const std::string time = fmt::format("takes {} a frame", format_duration(best.us));
    return other ? fmt::format("{}, against {} by {}", time, format_duration(other->us),
                               other->what.way.name())
                 : time;
}

void advise_routes(const std::vector<Series>& all, Sentences& advice) {
    constexpr std::array flows{"to GL", "from GL", "both ways"};
    for (const Series& sizes : all) {
        const Case& what = sizes.back().front()->what;
        const std::string choice = choice_for(sizes);
        const bool always = std::ranges::count_if(all, [&](const Series& other) {
                                return first_of(other).resource == what.resource &&
                                       first_of(other).count == what.count &&
                                       choice_for(other) == choice;
                            }) == std::ssize(flows);
        if (always && what.direction != Direction::to_gl) continue;
        advice.push_back(fmt::format("For {}{} {}, use {}: {}{} {}.", name_of(what.resource),
                                     what.resource ? " textures" : "s",
                                     always ? "in any direction" : flows.at(Index(what.direction)),
                                     choice, what.size_name(), always ? " to GL" : "",
                                     evidence_for(sizes.back())));
    }
}

void advise_on_fixed_cost(const Series& sizes, Sentences& advice) {
    const Result& smallest = *fastest_without_lag(sizes.front());
    const Result* last = &smallest;
    for (const Job& job : sizes) {
        if (fastest_without_lag(job)->us > 1.25 * smallest.us) break;
        last = fastest_without_lag(job);
    }
    if (last->what.bytes() >= 64 * smallest.what.bytes())
        advice.push_back(
            fmt::format("Hand over less often, not less data: {} takes {}, and {} only {}.",
                        smallest.what.size_name(), format_duration(smallest.us),
                        last->what.size_name(), format_duration(last->us)));
}

struct Gain {
    const Result *fast = nullptr, *slow = nullptr;

    double ratio() const { return fast && slow ? slow->us / fast->us : 0; }
};

void advise_latency(const std::vector<Job>& jobs, const Report& report, Sentences& advice) {
    std::vector<int> latencies;
    for (const Result& result : report.results)
        if (const int latency = result.what.way.latency;
            latency > 0 && std::ranges::count(latencies, latency) == 0)
            latencies.push_back(latency);
    for (const int latency : latencies) {
        // The largest job that gains: the one that is most like real work.
        Gain shown;
        Index compared = 0, gained = 0;
        for (const Job& job : jobs) {
            const Gain gain{fastest(job, [&](const Way& way) { return way.latency == latency; }),
                            fastest_without_lag(job)};
            compared += gain.ratio() > 0;
            if (gain.ratio() < worthwhile) continue;
            ++gained;
            if (!shown.fast || gain.fast->what.bytes() > shown.fast->what.bytes()) shown = gain;
        }
        const std::string late = fmt::format("{} frame{} late", latency, latency == 1 ? "" : "s");
        if (shown.fast)
            advice.push_back(fmt::format(
                "If GL may show data {}, export wins {} of {} cases: {} takes {} instead of {}. "
                "Declare {{.access = Access::write, .latency = {}}}.",
                late, gained, compared, shown.fast->what.job_name(),
                format_duration(shown.fast->us), format_duration(shown.slow->us), latency));
        else if (compared > 0)
            advice.push_back(fmt::format("Showing data {} by export gains nothing here.", late));
    }
}

void advise_batching(const Report& report, Sentences& advice) {
    Gain best;
    for (const Result& result : report.results) {
        Case apart = result.what;
        apart.batched = false;
        const Gain gain{&result, result.what.batched ? find(report, apart) : nullptr};
        if (gain.ratio() > best.ratio()) best = gain;
    }
    if (best.ratio() >= worthwhile)
        advice.push_back(fmt::format("Map a frame's resources together: by {}, {} takes {} in one "
                                     "mapping, and {} one by one.",
                                     best.fast->what.way.name(), best.fast->what.job_name(),
                                     format_duration(best.fast->us),
                                     format_duration(best.slow->us)));
}

void advise_workload(const Job& job, const Load& load, Sentences& advice) {
    const Result* best = fastest_without_lag(job);
    if (!best) return;
    constexpr double frame_at_60_us = 1e6 / 60;
    const double own_us = load.kernel_us + load.draw_us;
    advice.push_back(fmt::format(
        "That allows {:.0f} frames a second, and fills {:.0f}% of a frame at 60 Hz{}.",
        1e6 / best->us, 100 * best->us / frame_at_60_us,
        own_us > 0 ? fmt::format("; your own work is {} of it", format_duration(own_us)) : ""));
}

void compare_with_bare(const Report& report, Sentences& advice) {
    for (const Route route : all_routes) {
        std::vector<double> ratios;
        for (const Result& result : report.results) {
            if (result.what.way != Way{route} || !result.what.batched) continue;
            Case bare = result.what;
            bare.way.bare = true;
            bare.batched = false;
            if (const Result* other = find(report, bare)) ratios.push_back(other->us / result.us);
        }
        if (ratios.empty()) continue;
        std::ranges::sort(ratios);
        advice.push_back(
            fmt::format("Baton's {} runs at {:.1f} times the speed of the bare calls{}.",
                        to_string(route), ratios[ratios.size() / 2],
                        ratios.back() > worthwhile * ratios.front()
                            ? fmt::format(" in the median case ({:.1f} to {:.1f} over all)",
                                          ratios.front(), ratios.back())
                            : ""));
    }
}

void warn_of_one_route(const Report& report, Sentences& advice) {
    if (report.results.empty()) return;
    const Route route = report.results.front().what.way.route;
    if (std::ranges::all_of(report.results,
                            [&](const Result& result) { return result.what.way.route == route; }))
        advice.push_back(
            fmt::format("Only {} was measured, so another route may be faster.", to_string(route)));
}

} // namespace

std::vector<std::string> advise(const Report& report) {
    const std::vector<Job> jobs = jobs_of(report);
    Sentences advice;
    const std::vector<Series> series = series_of(jobs);
    advise_routes(series, advice);
    if (!series.empty() && report.load == Load{}) advise_on_fixed_cost(series.front(), advice);
    if (jobs.size() == 1) advise_workload(jobs.front(), report.load, advice);
    advise_latency(jobs, report, advice);
    advise_batching(report, advice);
    compare_with_bare(report, advice);
    if (std::ranges::count(report.skipped, to_string(Route::map), &Skipped::name) > 0)
        advice.emplace_back("Kernels and GL cannot share a GPU's memory here, so copy is the only "
                            "route. Run baton doctor for the remedy.");
    else
        warn_of_one_route(report, advice);
    const auto unsteady = std::ranges::count_if(
        report.results, [](const Result& result) { return result.noise > 0.1; });
    if (4 * unsteady > std::ssize(report.results))
        advice.push_back(fmt::format("Times were unsteady in {} of {} cases. Close other programs, "
                                     "or run baton profile with a longer --case-ms.",
                                     unsteady, report.results.size()));
    return advice;
}

} // namespace baton::profile
