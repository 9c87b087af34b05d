#include <kernels/filters/smooth.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>

#include <algorithm>
#include <numbers>

namespace baton::filtering {

void run_bilateral(const Step& step) {
    const int radius = step.integer("radius"), top = step.from.is_16_bit ? 65535 : 255;
    const float* spatial_weights = step.weights([&] {
        std::vector<float> both = gaussian_weights(radius, step.filter.get("sigma"));
        const std::vector<float> second =
            gaussian_weights(top, step.filter.get("range") * top / 255);
        both.insert(both.end(), second.begin(), second.end());
        return both;
    });
    const float* range_weights = spatial_weights + (2 * radius + 1);

    LaunchOptions shape{.block = Dim3{bilateral_threads}, .shared_bytes = bilateral_table_bytes};
    const Index blocks =
        radius <= bilateral_most_radius ? step.tuned_blocks(bilateral_by_table, shape) : 0;
    const Index side = 2 * Index(radius) + 1; // A neighbour takes a pixel and four weights.
    if (blocks == 0)
        return step.launch_bands(bilateral, step.extent(), 5 * side * side, radius, spatial_weights,
                                 range_weights);

    shape.grid = Dim3{unsigned(blocks)};
    step.queue.launch(bilateral_by_table, {blocks * bilateral_threads, shape}, step.from, step.to,
                      radius, spatial_weights, range_weights);
}

void run_denoise(const Step& step) {
    const int radius = step.integer("radius"), patch = step.integer("patch"),
              margin = radius + patch;
    const float* falloff = step.weights([&] {
        const double strength = step.filter.get("strength") / 255, side = 2 * patch + 1;
        std::vector<float> padded(2 * patch + 1 + 2 * run_length);
        std::fill(padded.begin() + run_length, padded.end() - run_length,
                  float(-std::numbers::log2e / (side * side * strength * strength)));
        return padded;
    });

    // A wide search takes fewer rows at a time, for the sake of a display's watchdog.
    const IVec2 most = step.on_gpu() ? IVec2{4096, radius > 5 ? 512 : 2048} : IVec2{1024, 256};
    for (int y = 0; y < step.from.size.y; y += most.y)
        for (int x = 0; x < step.from.size.x; x += most.x) {
            const IVec2 corner{x, y}, size = min(most, step.from.size - corner);
            const Index runs = Step::ceil_div(size.y, run_length);
            const IVec2 padded = IVec2{size.x, int(runs) * run_length} + 2 * margin;
            const auto part =
                step.workspace.step_scratch.rows<Float4>(step.workspace.device, padded);
            step.queue.launch(premultiply_part, padded, step.from, corner - margin, part);
            step.queue.launch(denoise, {Index(size.x), runs}, part, corner, step.to, radius, patch,
                              falloff);
        }
}

} // namespace baton::filtering
