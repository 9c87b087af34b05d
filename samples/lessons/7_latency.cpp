// Lesson 7. A GPU runs either CUDA or GL, and each switch between them leaves it idle for a while.
// The timeline, under Timings, shows those gaps in red, and their sum as the hand-over.
//
// With no latency, GL draws what the kernel has just written. So in every frame the GPU switches
// to CUDA and back. If GL may draw the last frame's points, neither has to wait for the other, and
// the GPU does two frames of each between switches. Move the slider, and watch the hand-over.
#include "7_latency.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {

const Sample latency{
    "latency", "Lesson 7: one frame of latency, for half the hand-over", [](Setup& setup) {
        const int frames =
            setup.parameter("latency", 1, {0, 3}, {.help = "In frames", .restarts = true});
        setup.opens_timings = true;
        setup.look.bloom = 0.15f;
        setup.camera.pitch = 0.2f;

        // Two promises open the export route: kernels only write, and GL may lag.
        auto points = setup.shared_buffer<Vec4>(setup.gpu_or_cpu(60000, 8000),
                                                {.access = Access::write, .latency = frames});

        return [points = std::move(points)](Frame& frame) mutable {
            frame.compute(write(points), [&](auto& out) {
                frame.launch(trace_attractor, out.size(), out, frame.time());
            });
            // GL reads a shared buffer as it is, so this draw needs no mapping of its own.
            frame.camera().yaw += 0.2f * frame.delta();
            frame.draw_points(points, {.size = 0.006f});
            frame.ui([&] {
                ui::figure("GL is behind by", std::to_string(points.lag()));
                if (const auto why = frame.painter().interop().obstacle(Route::exported))
                    ui::note("Latency gains nothing here: " + *why);
            });
        };
    }};

} // namespace lessons
