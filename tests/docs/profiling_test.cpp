// The code in docs/guide/profiling.md.
#include <support/errors.hpp>
#include <support/files.hpp>
#include <support/sharing.hpp>

#include <baton/diagnostics/profile/profiler.hpp>

#include <algorithm>

namespace baton::test {
namespace {

class ProfilingManual : public OnEachRoute {};
BATON_ON_EACH_ROUTE(ProfilingManual);

TEST_P(ProfilingManual, MeasuresAWorkload) {
    const Interop& interop = *interop_;
    using namespace baton::profile;
    const std::vector<Case> cases = plan({.resources = {format_of<Rgba16f>},
                                          .directions = {Direction::to_gl},
                                          .sizes = {IVec2{320, 180}}});
    const Report report = Profiler{interop, {.case_us = 20e3}}.sweep(cases);
    const std::vector<std::string> advice = advise(report);
    EXPECT_TRUE(mentions(advice.at(0), {"rgba16f textures to GL", "320x180"}));
}

TEST_P(ProfilingManual, TimesAProgramOfOnesOwn) {
    const Interop& interop = *interop_;
    Queue& queue = *queue_;
    const Scratch folder;
    const Path path = folder / "trace.json";
    SharedBuffer<float> heights{interop, 64};
    const auto draw_terrain = [&] { EXPECT_NE(heights.id(), 0); };

    const auto timeline = std::make_shared<Timeline>(TimelineOptions{.trace_capacity = 100000});
    interop.time_into(timeline); // Maps, unmaps and Baton's draws.
    queue.time_into(timeline);   // Each launch, under its kernel's name.
    for (int frame = 0; frame < 10; ++frame) {
        with_mapped(queue, write(heights), [&](auto& out) {
            const auto stage = queue.time("flatten"); // Any work of your own in the queue.
            queue.zero(out);
        });
        {
            const auto stage = interop.time_gl("terrain"); // GL calls of your own.
            draw_terrain();
        }
        interop.collect_timings(); // Neither call waits.
        queue.timer()->collect();
        timeline->next_frame();
    }
    interop.collect_timings(true);
    queue.timer()->finish();
    const std::vector<StageTimes> stages = timeline->stages(); // Each label's median and p99.
    write_file(path, timeline->chrome_trace());

    for (const char* label : {"map", "flatten", "unmap", "terrain"}) {
        EXPECT_EQ(std::ranges::count(stages, label, &StageTimes::label), 1) << label;
        EXPECT_TRUE(mentions(contents(path), {label}));
    }
}

} // namespace
} // namespace baton::test
