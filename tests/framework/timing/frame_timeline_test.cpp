#include <baton/timing/timeline.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace baton::test {
namespace {

/// Records 40 frames, each of which gives its stages' intervals. All are issued at time 0.
void record_frames(Timeline& timeline,
                   const std::function<std::vector<std::pair<Track, Interval>>(int)>& stages_of) {
    for (int frame = 0; frame < 40; ++frame) {
        for (const auto& [track, interval] : stages_of(frame)) {
            Timeline::Ticket ticket = timeline.ticket("work", track);
            ticket.issued_us = 0;
            timeline.record(ticket, interval);
        }
        timeline.next_frame();
    }
}

TEST(FrameTimelines, TheHandOverIsTheSumOfTheGpusSwitches) {
    Timeline timeline;
    record_frames(timeline, [](int frame) -> std::vector<std::pair<Track, Interval>> {
        const double start = 500 * frame;
        return {{Track::gl, {start, 20}},
                {Track::cuda, {start + 190, 50}},
                {Track::cuda, {start + 245, 45}},
                {Track::gl, {start + 450, 50}}};
    });
    std::vector<std::pair<double, bool>> gaps;
    for (const auto& [interval, is_switch] : timeline.latest_frame().gaps)
        gaps.emplace_back(interval.duration_us, is_switch);
    EXPECT_EQ(gaps, (decltype(gaps){{170, true}, {5, false}, {160, true}}));
    EXPECT_NEAR(timeline.hand_over().median_us, 330, 1e-9);
}

TEST(FrameTimelines, AnotherFramesWorkIsNoGap) {
    // CUDA does two frames, and then GL does the two before them.
    Timeline timeline;
    record_frames(timeline, [](int frame) -> std::vector<std::pair<Track, Interval>> {
        const int pair = frame / 2, second = frame % 2;
        return {{Track::cuda, {1000.0 * pair + 100 * second, 100}},
                {Track::gl, {1000.0 * pair + 1365 + 235 * second, 235}}};
    });
    EXPECT_NEAR(timeline.hand_over().median_us, 165, 25);
}

TEST(FrameTimelines, AWaitForTheHostIsNoHandOver) {
    Timeline timeline;
    for (int frame = 0; frame < 5; ++frame) {
        for (const Track track : {Track::cuda, Track::gl}) {
            Timeline::Ticket ticket = timeline.ticket("work", track);
            ticket.issued_us = 16000 * frame + (track == Track::gl ? 5000 : 0);
            timeline.record(ticket, {ticket.issued_us + 20, 50});
        }
        timeline.next_frame();
    }
    EXPECT_EQ(timeline.hand_over().median_us, 40);
}

TEST(FrameTimelines, AFrameIsShownOnceAllItsTimesHaveCome) {
    Timeline timeline;
    const Timeline::Ticket map = timeline.ticket("map", Track::cpu),
                           draw = timeline.ticket("draw", Track::gl);
    timeline.record(map, {0, 12});
    timeline.next_frame();
    EXPECT_TRUE(timeline.latest_frame().events.empty());
    timeline.record(draw, {20, 30});
    EXPECT_EQ(timeline.latest_frame().events.size(), 2);
    EXPECT_EQ(timeline.hand_over().median_us, 12); // Without CUDA, it is the host's time.
}

TEST(FrameTimelines, StagesAreInTheFramesOrderAndLeaveWhenTheyStop) {
    Timeline timeline;
    using Labels = std::vector<std::string>;
    const auto listed_after = [&](const Labels& frame) {
        for (const std::string& label : frame)
            timeline.record(timeline.ticket(label, Track::cpu), {0, 1});
        timeline.next_frame();
        Labels labels;
        for (const StageTimes& stage : timeline.running_stages(60)) labels.push_back(stage.label);
        return labels;
    };
    listed_after({"plain", "draw"});
    std::this_thread::sleep_for(std::chrono::milliseconds{1050});
    EXPECT_EQ(listed_after({"sort", "tiled", "draw"}), (Labels{"sort", "tiled", "draw"}));
}

} // namespace
} // namespace baton::test
