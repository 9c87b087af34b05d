#include <baton/diagnostics/profile/compare.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace baton::profile {
namespace {

std::vector<std::string> differences(const Report& old, const Report& now) {
    std::vector<std::string> found;
    const auto check = [&](std::string_view how, std::string_view part, const auto& describe) {
        if (describe(old) != describe(now))
            found.push_back(fmt::format("{}: {} was {}, and is now {}", how, part, describe(old),
                                        describe(now)));
    };
    constexpr std::string_view machine = "the machine differs", settings = "the settings differ";
    check(machine, "the device", std::mem_fn(&Report::device));
    check(machine, "the driver", std::mem_fn(&Report::driver));
    check(machine, "GL", std::mem_fn(&Report::gl_renderer));
    check(settings, "the run", [](const Report& report) {
        return std::string{report.window ? "in a window" : "headless"};
    });
    check(settings, "the added work", [](const Report& report) {
        return fmt::format("{:g} us of kernels and {:g} us of drawing", report.load.kernel_us,
                           report.load.draw_us);
    });
    return found;
}

} // namespace

std::vector<Case> Comparison::regressions() const {
    std::vector<Case> cases;
    for (const Change& change : changes)
        if (change.slower() && !change.what.way.bare) cases.push_back(change.what);
    return cases;
}

const Result* find(const Report& report, const Case& what) {
    const auto found = std::ranges::find_if(report.results, [&](const Result& result) {
        return result.what.way == what.way && result.what.batched == what.batched &&
               result.what.same_job(what);
    });
    return found == report.results.end() ? nullptr : &*found;
}

Comparison compare(const Report& old, const Report& now, double tolerance) {
    Comparison comparison{.warnings = differences(old, now)};
    for (const Result& result : now.results) {
        const Result* before = find(old, result.what);
        if (!before) continue;
        ++comparison.compared;
        const double share = std::max(tolerance, 3 * std::hypot(before->noise, result.noise));
        if (std::abs(result.us - before->us) >
            std::max(share * std::min(result.us, before->us), 2.0))
            comparison.changes.push_back({result.what, before->us, result.us});
    }
    for (const Skipped& skipped : now.skipped) {
        const auto was_measured = [&](const auto& name_of_case) {
            return std::ranges::any_of(old.results, [&](const Result& result) {
                return name_of_case(result.what) == skipped.name;
            });
        };
        if (was_measured([](const Case& what) { return to_string(what.way.route); }))
            comparison.lost_routes.push_back(skipped.name);
        else if (!was_measured(std::mem_fn(&Case::name)))
            continue;
        comparison.warnings.push_back(
            fmt::format("{} can no longer be measured: {}", skipped.name, skipped.reason));
    }
    std::ranges::sort(comparison.changes, {},
                      [](const Change& change) { return change.old_us / change.us; });
    return comparison;
}

} // namespace baton::profile
