#include <baton/launch/calculator.hpp>

#include <baton/launch/detail/request.hpp>

#include <algorithm>

namespace baton {
namespace {

using namespace detail;

/// A grid of at least `blocks` blocks, if `cap` allows. It uses as few dimensions as it can, and
/// has few surplus blocks.
Dim3 fold_into_grid(Index blocks, Dim3 cap) {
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
        const Extent tiles = tile_counts(extent, *request.options.tile);
        check_grid(request, tiles, "the grid of tiles");
        return dim3_of(tiles);
    }
    const Dim3 cap = min_per_axis(request.limits.max_grid, request.options.max_grid);
    const Extent blocks = tile_counts(extent, flatten_to_rank(block, rank));
    if (rank == 1) return fold_into_grid(blocks.width, cap);
    const Dim3 grid = min_per_axis(dim3_of(blocks), cap);
    if (rank == 3) return grid;
    const Dim3 rows = fold_into_grid(blocks.height, {cap.y, cap.z, 1});
    return {grid.x, rows.x, rows.y};
}

Dim3 resolve_block(const LaunchRequest& request) {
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

    LaunchPlan plan{.block = resolve_block(request)};
    const int threads = int(plan.block.count());
    plan.shared_bytes = options.shared_bytes_at(threads);
    plan.occupancy = occupancy_of(limits, needs, threads, plan.shared_bytes);
    if (!items.extent.empty()) {
        plan.grid = options.grid ? *options.grid : choose_grid(request, plan.block);
        const Extent per_block = tile_counts(items.extent, flatten_to_rank(plan.grid, items.rank));
        plan.items_per_thread =
            tile_counts(per_block, flatten_to_rank(plan.block, items.rank)).count();
    }
    check_plan(request, plan);
    return plan;
}

} // namespace baton
