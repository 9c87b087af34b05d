// What timing adds to a frame of 1 ms: a map, three kernels, an unmap and two draws.
#include "timing.cuh"
#include "benchmark.hpp"

#include <baton/core/system.hpp>
#include <baton/interop.hpp>

#include <glad/gl.h>

#include <deque>

namespace baton::tools {
namespace {

class TypicalFrames {
public:
    explicit TypicalFrames(const Device& device)
        : interop_(headless_.context(), device), queue_(device), points_(interop_, 16384) {}

    /// Finds the amount of work for which an untimed frame takes this long.
    void calibrate(double wanted_us) {
        for (int round = 0; round < 8; ++round) {
            const double factor = clamp(wanted_us / mean_us(nullptr), 0.5, 4);
            steps_ = clamp(int(steps_ * factor), 1, 1 << 20);
        }
    }

    /// The mean, since a median would hide a cost that only some frames bear.
    double mean_us(const std::shared_ptr<Timeline>& timeline) {
        constexpr int warm_up = 10, frames = 46;
        interop_.time_into(timeline);
        queue_.time_into(timeline);
        for (int i = 0; i < warm_up; ++i) frame(timeline.get());
        glFinish();
        const double start = now_us();
        for (int i = 0; i < frames; ++i) frame(timeline.get());
        glFinish();
        return (now_us() - start) / frames;
    }

private:
    /// As the samples' loop does it.
    void frame(Timeline* timeline) {
        with_mapped(queue_, write(points_), [&](auto& out) {
            for (int i = 0; i < 3; ++i) queue_.launch(turn_points, out.size(), out, steps_);
        });
        const gl::DrawTarget bound = target_.bind();
        for (const char* label : {"first draw", "second draw"})
            painter_.draw_points(points_, {}, {.label = label});
        in_flight_.emplace_back(interop_.context());
        glFlush();
        if (in_flight_.size() > 2) {
            in_flight_.front().wait();
            in_flight_.pop_front();
        }
        if (!timeline) return;
        interop_.collect_timings();
        queue_.timer()->collect();
        timeline->next_frame();
    }

    gl::HeadlessContext headless_;
    Interop interop_;
    Queue queue_;
    SharedBuffer<Vec4> points_;
    Painter painter_{interop_};
    gl::Framebuffer target_{interop_.context(), {256, 256}};
    std::deque<gl::Fence> in_flight_;
    int steps_ = 20000;
};

Measurement measure_overhead(const Device& device, const TimelineOptions& options) {
    constexpr int rounds = 15;
    TypicalFrames frames{device};
    frames.calibrate(1000);
    const auto timeline = std::make_shared<Timeline>(options);
    for (int i = 0; i < 2; ++i) frames.mean_us(timeline); // The first frames are all timed.
    // Interleaved, so that both are measured under the same conditions.
    std::vector<double> timed, untimed;
    for (int round = 0; round < rounds; ++round) {
        timed.push_back(frames.mean_us(timeline));
        untimed.push_back(frames.mean_us(nullptr));
    }
    constexpr Index stages = 5; // The three kernels share a label.
    if (timeline->stages().size() != stages) throw wrong_result("stages went untimed");
    return {summarise(timed).median_us, "the same frame, untimed", summarise(untimed).median_us};
}

} // namespace

void add_timing_benchmarks(std::vector<Benchmark>& all) {
    all.push_back({"timing/overhead", Backend::cuda,
                   [](const Device& device) { return measure_overhead(device, {}); }});
    all.push_back({"timing/trace", Backend::cuda, [](const Device& device) {
                       return measure_overhead(device, {.trace_capacity = 1 << 20});
                   }});
}

} // namespace baton::tools
