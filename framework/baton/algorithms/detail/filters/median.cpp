#include <kernels/filters/median.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>

namespace baton::filtering {

namespace {

/// In several launches for a large picture, for the sake of a display's watchdog.
bool launch_by_columns(const Step& step, int radius) {
    LaunchOptions shape{.block = Dim3{median_column_threads}};
    if (step.tuned_blocks(median_by_columns, shape) == 0) return false;
    const Index tiles = step.count_tiles(median_column_tile), most = 1 << 14;
    for (Index first = 0; first < tiles; first += most) {
        shape.grid = Dim3{unsigned(std::min(most, tiles - first))};
        step.queue.launch(median_by_columns, {shape.grid->count() * median_column_threads, shape},
                          step.from, step.to, radius, unsigned(first));
    }
    return true;
}

bool launch_tuned(const Step& step, int radius) {
    const auto& kernel = radius == 1   ? median_network_1
                         : radius == 2 ? median_network_2
                                       : median_network_3;
    return (radius <= 3 &&
            step.launch_tiles(kernel, median_threads, {median_threads, median_rows})) ||
           launch_by_columns(step, radius);
}

} // namespace

void run_median(const Step& step) {
    const int radius = step.integer("radius");
    if (radius == 0) return copy_picture(step.queue, step.from, step.to);
    if (launch_tuned(step, radius)) return;
    if (radius == 1)
        return step.queue.launch(median_of_nine, step.runs_down(run_length), step.from, step.to);
    const Index side = 2 * Index(radius) + 1, bits = step.from.is_16_bit ? 16 : 8;
    if (step.on_gpu())
        return step.launch_bands(median_by_bits, step.extent(), bits * side * side, radius);

    const IVec2 size{
        4 * (step.from.is_16_bit ? SlidingHistogram<16>::entries : SlidingHistogram<8>::entries),
        std::min(step.from.size.y, 64)};
    const auto tables = step.workspace.step_scratch.rows<Int16>(step.workspace.device, size);
    step.queue.launch(median_by_sliding, Index(size.y), step.from, step.to, radius, tables);
}

} // namespace baton::filtering
