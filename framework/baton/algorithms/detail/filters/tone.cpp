#include <kernels/filters/tone.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>
#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton {
namespace filtering {
namespace {

void add_to_histogram(Queue& queue, const ImageView& from, Span<Counts> counts,
                      const FilterChainOptions& options) {
    constexpr unsigned threads = 512;
    LaunchOptions shape{.block = Dim3{threads}};
    const auto rows = Index(from.size.y);
    const Index resident = queue.device().resident_blocks(count_levels_in_blocks, shape);
    if (resident == 0 || options.element_kernels) {
        const Index elements = std::min<Index>(rows, 64);
        return queue.launch(count_levels, elements, from, elements, counts);
    }
    shape.grid = Dim3{unsigned(std::min(rows, resident))};
    queue.launch(count_levels_in_blocks, {shape.grid->count() * threads, shape}, from, counts);
}

} // namespace

void run_equalize(const Step& step) {
    const Index side = step.from.is_16_bit ? 256 : 16, levels = side * side;
    static_assert(sizeof(Counts) == sizeof(Vec4));
    const auto tables =
        step.workspace.step_scratch.rows<Counts>(step.workspace.device, {int(levels), 3});
    const Span<Counts> counts{&tables[{0, 0}], levels}, groups{&tables[{0, 1}], side};
    const Span<Vec4> curve{reinterpret_cast<Vec4*>(&tables[{0, 2}]), levels};

    step.queue.launch(clear_counts, levels, counts);
    if (step.from.is_16_bit)
        step.queue.launch(count_deep_levels, step.extent(), step.from, counts);
    else
        add_to_histogram(step.queue, step.from, counts, step.workspace.options);
    step.queue.launch(count_groups, side, counts, groups);
    step.queue.launch(equalizing_curve, {side, 3}, counts, groups, curve);
    step.queue.launch(apply_curve, step.extent(), step.from, step.to, curve);
}

} // namespace filtering

void histogram(Queue& queue, const FilterSource& from, Buffer<LevelCounts>& counts,
               const FilterChainOptions& options) {
    filtering::check_picture(queue, from.view, from.device, from.label);
    if (counts.size() != histogram_levels)
        throw Error{Errc::size_mismatch, "count levels into", counts.label(),
                    fmt::format("it has {} elements, not {}", counts.size(), histogram_levels)};
    const auto stage = queue.time("histogram");
    Queue untimed = queue.share();
    untimed.zero(counts);
    if (from.view.size.x > 0 && from.view.size.y > 0)
        filtering::add_to_histogram(untimed, from.view, {counts.data(), counts.size()}, options);
}

} // namespace baton
