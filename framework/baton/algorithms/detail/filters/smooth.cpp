#include <kernels/filters/smooth.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>

#include <algorithm>
#include <numbers>

namespace baton::filtering {

void run_bilateral(const Step& step) {
    const int radius = step.whole("radius"), top = step.from.deep ? 65535 : 255;
    const float* by_distance = step.weights([&] {
        std::vector<float> both = bell_curve(radius, step.filter.get("sigma"));
        const std::vector<float> second = bell_curve(top, step.filter.get("range") * top / 255);
        both.insert(both.end(), second.begin(), second.end());
        return both;
    });
    const float* by_difference = by_distance + (2 * radius + 1);

    LaunchOptions shape{.block = Dim3{bilateral_threads}, .shared_bytes = bilateral_table_bytes};
    const Index blocks =
        radius <= bilateral_most_radius ? step.tuned_blocks(bilateral_by_table, shape) : 0;
    if (blocks == 0)
        return step.queue.launch(bilateral, step.extent(), step.from, step.to, radius, by_distance,
                                 by_difference);
    shape.grid = Dim3{unsigned(blocks)};
    step.queue.launch(bilateral_by_table, {blocks * bilateral_threads, shape}, step.from, step.to,
                      radius, by_distance, by_difference);
}

void run_denoise(const Step& step) {
    const int radius = step.whole("radius"), patch = step.whole("patch"), margin = radius + patch;
    const float* falloff = step.weights([&] {
        const double strength = step.filter.get("strength") / 255, side = 2 * patch + 1;
        std::vector<float> padded(2 * patch + 1 + 2 * run);
        std::fill(padded.begin() + run, padded.end() - run,
                  float(-std::numbers::log2e / (side * side * strength * strength)));
        return padded;
    });

    const IVec2 most = step.on_gpu() ? IVec2{4096, 2048} : IVec2{1024, 256};
    for (int y = 0; y < step.from.size.y; y += most.y)
        for (int x = 0; x < step.from.size.x; x += most.x) {
            const IVec2 corner{x, y}, size = min(most, step.from.size - corner);
            const Index runs = Step::steps(size.y, run);
            const IVec2 padded = IVec2{size.x, int(runs) * run} + 2 * margin;
            const auto part =
                step.workspace.within_step.rows<Float4>(step.workspace.device, padded);
            step.queue.launch(premultiply_part, padded, step.from, corner - margin, part);
            step.queue.launch(denoise, {Index(size.x), runs}, part, corner, step.to, radius, patch,
                              falloff);
        }
}

} // namespace baton::filtering
