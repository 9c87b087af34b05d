#include <baton/launch/calculator.hpp>

#include <baton/launch/detail/request.hpp>

#include <algorithm>

namespace baton {
namespace {

using namespace detail;

/// At least `blocks` blocks if the cap allows, in as few dimensions and with few to spare.
Dim3 fold(Index blocks, Dim3 cap) {
    if (blocks <= cap.x) return {unsigned(blocks)};
    const Index z = std::min<Index>(divide_up(blocks, Index{cap.x} * cap.y), cap.z);
    const Index y = std::min<Index>(divide_up(blocks, cap.x * z), cap.y);
    const Index x = std::min<Index>(divide_up(blocks, y * z), cap.x);
    return dim3_of({x, y, z});
}

/// A thread for each item, as far as the caps allow. Threads stride over the rest.
Dim3 choose_grid(const LaunchRequest& request, Dim3 block) {
    const auto& [extent, rank] = request.items;
    if (request.options.tile) {
        // Never folded: that would change which tile a block's index names.
        const Extent tiles = steps_over(extent, *request.options.tile);
        check_grid(request, tiles, "the grid of tiles");
        return dim3_of(tiles);
    }
    const Dim3 cap = smaller_of(request.limits.max_grid, request.options.max_grid);
    const Extent blocks = steps_over(extent, in_rank(block, rank));
    if (rank == 1) return fold(blocks.width, cap);
    const Dim3 grid = smaller_of(dim3_of(blocks), cap);
    if (rank == 3) return grid;
    const Dim3 rows = fold(blocks.height, {cap.y, cap.z, 1});
    return {grid.x, rows.x, rows.y};
}

Dim3 settle_block(const LaunchRequest& request) {
    const auto& fixed =
        request.options.block ? request.options.block : request.needs.required_block;
    if (!fixed) return choose_block(request);
    check_block(request, *fixed);
    return *fixed;
}

} // namespace

LaunchPlan plan_launch(const DeviceLimits& limits, const KernelNeeds& needs, const Items& items,
                       const LaunchOptions& options, const char* label) {
    const LaunchRequest request{limits, needs, items, options, label};
    check_request(request);

    LaunchPlan plan{.block = settle_block(request)};
    const int threads = int(plan.block.count());
    plan.shared_bytes = options.shared_bytes_at(threads);
    plan.occupancy = occupancy_of(limits, needs, threads, plan.shared_bytes);
    if (!items.extent.empty()) {
        plan.grid = options.grid ? *options.grid : choose_grid(request, plan.block);
        const Extent per_block = steps_over(items.extent, in_rank(plan.grid, items.rank));
        plan.items_per_thread = steps_over(per_block, in_rank(plan.block, items.rank)).count();
    }
    check_plan(request, plan);
    return plan;
}

} // namespace baton
