// Lesson 3. Every body pulls on every other. Switch between the two kernels, and watch the timings.
#include "3_tiles.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {

const Sample tiles{
    "tiles", "Lesson 3: N-body with a tile in shared memory", [](Setup& setup) {
        const int count = setup.parameter("bodies", setup.gpu_or_cpu(32000, 4000), {2, 200000},
                                          {.restarts = true});
        const bool& tiled = setup.toggle("tiled", true, {.help = "Only a GPU has shared memory"});
        Buffer<Vec4> bodies{setup.device(), count};
        Buffer<Vec3> velocities{setup.device(), count};
        Buffer<float> speeds{setup.device(), count};
        setup.queue().launch(start_disc, count, bodies, velocities, setup.seed());
        setup.opens_timings = true;

        return [&tiled, bodies = std::move(bodies), velocities = std::move(velocities),
                speeds = std::move(speeds)](Frame& frame) mutable {
            // We say how much shared memory a block of any size needs. The launch calculator then
            // picks the size that keeps the GPU fullest: see Launches, under the timings.
            const LaunchOptions options{
                .shared_bytes_for = [](int threads) { return Index(threads) * sizeof(Vec4); }};
            const float dt = frame.advancing() ? 0.004f : 0;
            if (tiled && frame.queue().device().resident_blocks(pull_tiled, options) > 0)
                frame.launch(pull_tiled, {bodies.size(), options}, bodies, velocities, dt);
            else
                frame.launch(pull_plain, bodies.size(), bodies, velocities, dt);
            frame.launch(move_bodies, bodies.size(), bodies, velocities, speeds, dt);

            const ColourScale scale{ColourMap::magma, ValueRange{0, 2.5}, "Speed"};
            frame.draw_points(
                bodies, {.size = 0.9f / sqrtf(float(bodies.size())), .colours = {speeds, scale}});
        };
    }};

} // namespace lessons
