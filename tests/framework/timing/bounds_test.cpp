#include <baton/timing/stage_timer.hpp>

#include <gtest/gtest.h>

#include <malloc.h>

namespace baton::test {
namespace {

std::size_t heap_in_use() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// Counts what it is asked for.
struct CountingClock final : StageClock {
    bool keeps_up = true;
    std::size_t stamps = 0, slots = 0, labels = 0;

    void stamp(std::size_t slot) override { ++stamps, slots = std::max(slots, slot + 1); }
    std::optional<Interval> read(std::size_t /*begin*/, std::size_t /*end*/,
                                 bool /*wait*/) override {
        return keeps_up ? std::optional{Interval{0, 1}} : std::nullopt;
    }
    void push_label(std::string_view /*label*/) override { ++labels; }
    void pop_label() override {}
};

struct Rig {
    std::shared_ptr<Timeline> timeline;
    CountingClock* clock = new CountingClock;
    StageTimer timer{timeline, Track::cuda, std::unique_ptr<StageClock>{clock}};

    explicit Rig(const TimelineOptions& options) : timeline(std::make_shared<Timeline>(options)) {}

    void run(int frames, bool new_labels = false) {
        for (int i = 0; i < frames; ++i) {
            {
                const auto stage =
                    timer.time(new_labels ? std::to_string(timeline->frame()) : "step");
            }
            timer.collect();
            timeline->next_frame();
        }
    }
};

TEST(Timing, MemoryStopsGrowingWithATraceAndNewLabelsEachFrame) {
    Rig rig{{.trace_capacity = 1000}};
    rig.run(6000, true);
    const std::size_t before = heap_in_use();
    rig.run(20000, true);
    EXPECT_LE(heap_in_use(), before + 4096);
    EXPECT_EQ(rig.timeline->stages().size(), 513);
    EXPECT_EQ(rig.clock->slots, 2);
}

TEST(Timing, ADeviceThatNeverAnswersHoldsOnlySoManyStamps) {
    Rig rig{{.spacing_us = 0}};
    rig.clock->keeps_up = false;
    rig.run(20000);
    EXPECT_EQ(rig.clock->slots, 2 * 4096);
}

TEST(Timing, OnlySomeFastFramesAreStampedButAllAreLabelled) {
    Rig rig{{.spacing_us = 1e12}};
    rig.run(100);
    EXPECT_EQ(rig.clock->stamps, 200);
    rig.run(2300);
    EXPECT_NEAR(double(rig.clock->stamps), 400, 2);
    EXPECT_EQ(rig.clock->labels, 2400);
    EXPECT_EQ(rig.timeline->stages().at(0).summary.median_us, 1);

    Rig traced{{.trace_capacity = 10, .spacing_us = 1e12}};
    traced.run(500);
    EXPECT_EQ(traced.clock->stamps, 1000);
}

} // namespace
} // namespace baton::test
