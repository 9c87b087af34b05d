// Plans, advice and comparisons: all that needs no measuring.
#include <support/errors.hpp>

#include <baton/diagnostics/profile/compare.hpp>
#include <baton/diagnostics/profile/plan.hpp>

#include <algorithm>
#include <set>

namespace baton::test {
namespace {

using namespace profile;

constexpr Index mib = 1 << 20;

/// As if each case took this long.
Report report_of(const PlanOptions& options, const std::function<double(const Case&)>& us) {
    Report report{.device = "GPU"};
    for (const Case& what : plan(options)) report.results.push_back({what, us(what)});
    return report;
}

std::string advice_for(const Report& report) {
    std::string text;
    for (const std::string& sentence : advise(report)) text += sentence + '\n';
    return text;
}

TEST(ProfilePlan, CoversEveryAxisOnce) {
    const std::vector<Case> cases = plan({});
    std::set<std::string> names;
    for (const Case& what : cases) {
        EXPECT_TRUE(names.insert(what.name()).second) << what.name();
        EXPECT_TRUE(what.way.route != Route::exported || what.direction == Direction::to_gl);
    }
    for (const char* name :
         {"buffer 4 KiB to-gl, export+4", "rgba8 256 MiB both, bare-copy", "r8 16 MiB from-gl, map",
          "buffer 16 x 64 KiB to-gl, map apart", "buffer 16 x 64 KiB to-gl, map"})
        EXPECT_TRUE(names.contains(name)) << name;
}

TEST(ProfilePlan, AWorkloadIsOneJob) {
    const std::vector<Case> cases = plan({.resources = {format_of<Rgba16f>},
                                          .directions = {Direction::both},
                                          .sizes = {IVec2{3840, 2160}, IVec2{3840, 2160}}});
    ASSERT_EQ(cases.size(), 4);
    EXPECT_EQ(cases[0].name(), "rgba16f 3840x2160 both, map");
    EXPECT_EQ(cases[3].bytes(), 3840 * 2160 * 8);
    EXPECT_ERROR(plan({.resources = {std::nullopt}, .sizes = {IVec2{4, 4}}}), bad_usage, "bytes");
    EXPECT_ERROR(plan({.routes = {Route::exported}, .latencies = {0}}), bad_usage, "latency");
}

TEST(ProfilePlan, RefusesNumbersThatMeasureNothing) {
    EXPECT_ERROR(plan({.sizes = {Index{0}}}), bad_usage, "size");
    EXPECT_ERROR(plan({.sizes = {IVec2{4, -4}}}), bad_usage, "size");
    EXPECT_ERROR(plan({.largest_bytes = ~Index{0}}), bad_usage, "1 EiB");
    EXPECT_ERROR(plan({.counts = {0}}), bad_usage, "count");
}

TEST(ProfileAdvice, FindsWhereRoutesCross) {
    const Report report = report_of({.resources = {std::nullopt}}, [](const Case& what) {
        const double mappings = what.batched ? 1 : double(what.count);
        if (what.way.route == Route::exported) return what.way.latency == 1 ? 9e9 : 30.0;
        if (what.way.route == Route::map) return 300 * mappings;
        return (what.way.bare ? 4 : 1) * (100 + 100 * double(what.bytes()) / mib);
    });
    EXPECT_TRUE(mentions(
        advice_for(report),
        {"For buffers in any direction, use copy up to 1 MiB, then map: 256 MiB to GL takes 300 us",
         "against 25.7 ms by copy", "4 frames late, export wins 13 of 13", ".latency = 4}",
         "1 frame late by export gains nothing", "300 us in one mapping, and 4.80 ms one by one",
         "Baton's copy runs at 4.0 times the speed of the bare calls."}));
}

TEST(ProfileAdvice, PassesOverSmallGainsAndWarnsOfNoise) {
    Report report = report_of({.resources = {std::nullopt}, .directions = {Direction::from_gl}},
                              [](const Case& what) {
                                  if (what.way.route == Route::map) return 300.0;
                                  return what.bytes() < mib ? 290.0 : 900.0;
                              });
    EXPECT_TRUE(mentions(advice_for(report), {"For buffers from GL, use map:", "less often"}));
    EXPECT_FALSE(mentions(advice_for(report), {"unsteady"}));
    for (Result& result : report.results) result.noise = 0.3;
    EXPECT_TRUE(mentions(advice_for(report), {"unsteady"}));
    EXPECT_TRUE(advise({}).empty());
}

TEST(ProfileAdvice, SaysWhenARouteHadNoRival) {
    const auto us = [](const Case& /*what*/) { return 100; };
    EXPECT_TRUE(mentions(advice_for(report_of({.routes = {Route::copy}}, us)), {"Only copy"}));
    EXPECT_TRUE(
        mentions(advice_for(report_of({.routes = {Route::exported}}, us)), {"Only export"}));
    EXPECT_FALSE(mentions(advice_for(report_of({}, us)), {"Only"}));
}

TEST(ProfileComparison, NoticesWhatCanNoLongerBeMeasured) {
    const auto us = [](const Case& /*what*/) { return 100; };
    const Report old = report_of({.routes = {Route::map, Route::copy}}, us);
    Report now = report_of({.routes = {Route::copy}}, us);
    now.skipped = {
        {"map", "GL moved"}, {"export", "never"}, {now.results.back().what.name(), "full"}};
    now.results.pop_back();
    const Comparison comparison = compare(old, now);
    EXPECT_EQ(comparison.lost_routes, std::vector<std::string>{"map"});
    ASSERT_EQ(comparison.warnings.size(), 2);
    EXPECT_TRUE(mentions(comparison.warnings[0], {"map", "no longer", "GL moved"}));
    EXPECT_TRUE(mentions(comparison.warnings[1], {"full"}));
}

TEST(ProfileComparison, CountsOnlyWhatIsBeyondNoise) {
    const Report old = report_of({.quick = true}, [](const Case& /*what*/) { return 100; });
    Report now = old;
    const auto set = [&](Index place, double us, double noise = 0) {
        now.results.at(place).us = us;
        now.results.at(place).noise = noise;
    };
    set(0, 109);      // Within the tolerance.
    set(1, 140, 0.2); // Within its own noise.
    set(2, 150);
    set(3, 300); // The bare calls.
    set(5, 50);
    ASSERT_TRUE(now.results[3].what.way.bare);
    std::ranges::reverse(now.results);
    now.results.erase(now.results.begin());

    const Comparison comparison = compare(old, now);
    EXPECT_EQ(comparison.compared, old.results.size() - 1);
    ASSERT_EQ(comparison.changes.size(), 3);
    EXPECT_EQ(comparison.changes.front().us, 300);
    EXPECT_FALSE(comparison.changes.back().slower());
    EXPECT_EQ(comparison.regressions(), std::vector{old.results[2].what});
    EXPECT_TRUE(comparison.warnings.empty());
    EXPECT_TRUE(compare(old, now, 0.6).regressions().empty());

    now.device = "Other";
    now.load.draw_us = 5;
    const std::vector<std::string> warnings = compare(old, now).warnings;
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_TRUE(mentions(warnings[0], {"machine differs", "GPU", "Other"}));
}

} // namespace
} // namespace baton::test
