// The pacing and the quality, over a link that is only arithmetic.
#include <baton/app/detail/serve/flow_control.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace baton::test {
namespace {

struct SimulatedLink {
    /// Runs for some seconds, and describes the last of them.
    void run(double megabits, int seconds) {
        for (const double end = now + 1e6 * seconds; now < end; now += 1000) {
            if (now == end - 1e6) pictures = 0, worst_us = 0;
            for (; !acks.empty() && acks.front().second <= now; acks.pop_front())
                ASSERT_TRUE(flow.acknowledge(acks.front().first, now));
            if (flow.wants_probe(now)) send(0, megabits);
            if (flow.ready_at() > now || now < next_frame) continue;
            const auto [quality, halves] = flow.level();
            send(2.4e6 * std::exp(0.024 * (quality - 90)) / (halves * halves), megabits);
            next_frame = now + 16e3;
            worst_us = std::max(worst_us, link_free + round_trip_us / 2 - now);
            ++pictures;
        }
    }

    void send(double bytes, double megabits) {
        link_free = std::max(link_free, now) + 8 * bytes / megabits;
        acks.emplace_back(flow.sent(Index(bytes), bytes > 0, now), link_free + round_trip_us);
    }

    detail::FlowControl flow;
    double round_trip_us = 50e3;
    std::deque<std::pair<Uint32, double>> acks;
    double now = 0, link_free = 0, next_frame = 0, worst_us = 0;
    int pictures = 0;
};

TEST(FlowControls, QualityGivesWayOnASlowLinkAndComesBack) {
    SimulatedLink link;
    link.run(1000, 2);
    EXPECT_EQ(link.flow.level(), (detail::JpegLevel{90, 2}));
    EXPECT_GT(link.pictures, 55);

    link.run(20, 3);
    EXPECT_GE(link.pictures, 25);
    EXPECT_LT(link.worst_us, 75e3);

    link.run(1000, 5);
    EXPECT_EQ(link.flow.level(), (detail::JpegLevel{90, 2}));
}

TEST(FlowControls, ALongerRoundTripCostsNoQuality) {
    SimulatedLink link;
    link.run(1000, 1);
    link.round_trip_us = 200e3;
    link.run(1000, 4);
    EXPECT_EQ(link.flow.level(), (detail::JpegLevel{90, 2}));
}

TEST(FlowControls, OnlyAFewPicturesAreEverInFlight) {
    SimulatedLink link;
    link.run(1000, 1);
    link.run(1e-6, 5);
    EXPECT_LE(link.acks.size(), 5); // One may be a probe.
    EXPECT_TRUE(link.flow.is_stalled(link.now));
}

} // namespace
} // namespace baton::test
