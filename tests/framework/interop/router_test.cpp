// Which route a resource takes, on machines that are made up.
#include <support/errors.hpp>

#include <baton/interop/detail/routes/router.hpp>

namespace baton::test {
namespace {

using detail::ResourceOptions;
using detail::Router;

constexpr ResourceOptions any_use{}, write_now{Access::write}, write_late{Access::write, 2};

class Routing : public testing::Test {
protected:
    Router router(std::optional<Route> named = {}, std::optional<int> ring_depth = {}) {
        const auto why_unavailable = [this](Route route) -> std::optional<std::string> {
            if (times.contains(route)) return std::nullopt;
            return "GL is elsewhere";
        };
        const auto microseconds = [this](Route route, detail::Payload payload) {
            ++measurements;
            const bool uploads = route == Route::exported && payload.is_image;
            return times.at(route) + (uploads ? double(payload.bytes) / 40e3 : 0);
        };
        return {{why_unavailable, microseconds}, named, ring_depth, [this](std::string_view text) {
                    notices.emplace_back(text);
                }};
    }

    /// A route that is missing does not work.
    std::map<Route, double> times{{Route::map, 340}, {Route::exported, 170}, {Route::copy, 600}};
    std::vector<std::string> notices;
    int measurements = 0;
};

TEST_F(Routing, TakesTheFastestThatAddsNoLatencyUnasked) {
    Router routes = router();
    EXPECT_EQ(routes.choose(any_use, "").route, Route::map);
    EXPECT_EQ(routes.choose(write_now, "").route, Route::map);
    EXPECT_EQ(routes.choose({Access::read_write, 2}, "").route, Route::map);
    EXPECT_EQ(routes.choose({.access = Access::write, .latency = 2, .borrowed = true}, "").route,
              Route::map);
    EXPECT_EQ(routes.choose(write_late, "").route, Route::exported);
    EXPECT_EQ(routes.choose(write_late, "").ring_depth, 5);
    EXPECT_EQ(router({}, 9).choose(write_late, "").ring_depth, 5);
    EXPECT_EQ(router({}, 3).choose(write_late, "").ring_depth, 3);
    EXPECT_TRUE(notices.empty());
}

TEST_F(Routing, FollowsTheMeasurementsButNotTheirNoise) {
    times = {{Route::map, 340}, {Route::exported, 320}, {Route::copy, 330}};
    EXPECT_EQ(router().choose(write_late, "").route, Route::map);
    times[Route::map] = 5000;
    measurements = 0;
    Router routes = router();
    EXPECT_EQ(routes.choose(any_use, "").route, Route::copy);
    EXPECT_EQ(routes.choose(write_late, "").route, Route::copy);
    EXPECT_EQ(measurements, 3);
}

TEST_F(Routing, MeasuresTheKindAndSizeOfTheResource) {
    Router routes = router();
    EXPECT_EQ(routes.choose(write_late, "", {30 << 20, false}).route, Route::exported);
    EXPECT_EQ(routes.choose(write_late, "", {30 << 20, true}).route, Route::map);
    EXPECT_EQ(routes.choose(write_late, "", {5000, true}).route, Route::exported);
    measurements = 0;
    EXPECT_EQ(routes.choose(write_late, "", {9000, true}).route, Route::exported);
    EXPECT_EQ(measurements, 0);
}

TEST_F(Routing, FallsBackWithOneNoticeUnlessTheRouteWasNamed) {
    times = {{Route::copy, 600}};
    Router routes = router();
    EXPECT_EQ(routes.choose(write_late, "").route, Route::copy);
    EXPECT_EQ(notices, std::vector<std::string>{"GL is elsewhere"});
    EXPECT_EQ(measurements, 0);
    EXPECT_ERROR(router(Route::map), unavailable, "map", "elsewhere");
    EXPECT_ERROR(router(Route::exported), unavailable, "export");
    EXPECT_ERROR(routes.choose({.route = Route::map}, ""), unavailable, "map");
}

TEST_F(Routing, ARouteThatFailsLaterIsRuledOutUnlessItWasNamed) {
    Router routes = router();
    EXPECT_FALSE(routes.rule_out(Route::map, {.route = Route::map}, "it broke"));
    EXPECT_TRUE(routes.rule_out(Route::map, any_use, "it broke"));
    EXPECT_EQ(routes.choose(any_use, "").route, Route::copy);
    EXPECT_EQ(notices, std::vector<std::string>{"it broke"});
    EXPECT_FALSE(routes.rule_out(Route::copy, any_use, "it broke"));
    EXPECT_FALSE(router(Route::map).rule_out(Route::map, any_use, "it broke"));
}

TEST_F(Routing, ExportByNameAppliesToWhatCanTakeIt) {
    Router routes = router(Route::exported);
    EXPECT_EQ(routes.choose(write_now, "").route, Route::exported);
    EXPECT_EQ(routes.choose(write_now, "").ring_depth, 3);
    EXPECT_EQ(router(Route::exported, 9).choose(write_now, "").ring_depth, 9);
    EXPECT_EQ(routes.choose(any_use, "").route, Route::map);
    EXPECT_ERROR(routes.choose({.route = Route::exported}, "stars"), unsupported, "stars", "write");
    EXPECT_ERROR(routes.choose({Access::write, 1, Route::exported, true}, ""), unsupported,
                 "borrowed");
    EXPECT_ERROR(routes.choose({.latency = -1}, ""), bad_argument, "latency");
    EXPECT_ERROR(router({}, 2), bad_argument, "3 to 65");
}

} // namespace
} // namespace baton::test
