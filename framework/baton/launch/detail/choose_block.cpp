// The size and shape of a block, when the caller leaves them open.
#include <baton/launch/detail/request.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace baton::detail {
namespace {

constexpr Index warp = threads_per_warp;

/// Every block size in warps, nearest to 256 threads first, by ratio. Smaller blocks cost more to
/// schedule; larger ones wait longer at barriers and for their last warp.
constexpr auto preferred_warps = [] {
    std::array<Index, 32> order{};
    Index below = 8, above = 9;
    for (Index& warps : order) warps = above > 32 || below * above >= 8 * 8 ? below-- : above++;
    return order;
}();

/// The shape of a group of `threads` threads: a warp, or a smaller power of two. Neighbouring
/// threads lie along x as far as the work goes, so that their reads coalesce.
Extent warp_shape(Index threads, const Extent& work, Dim3 cap) {
    const auto take = [&threads](Index wanted, unsigned most) {
        const Index taken =
            std::min(std::bit_ceil(std::min(wanted, threads)), Index{std::bit_floor(most)});
        threads /= taken;
        return taken;
    };
    Extent shape;
    shape.width = take(work.width, cap.x);
    shape.height = take(work.height, cap.y);
    shape.depth = take(work.depth, cap.z);
    shape.width *= take(threads, cap.x / unsigned(shape.width)); // Tiny work still gets a warp.
    return shape;
}

/// The most copies of `unit` along each axis that the work can use and the cap allows.
Extent max_repeats(const Extent& unit, const Extent& work, Dim3 cap) {
    const Extent wanted = tile_counts(work, unit);
    return {std::min(wanted.width, cap.x / unit.width),
            std::min(wanted.height, cap.y / unit.height),
            std::min(wanted.depth, cap.z / unit.depth)};
}

/// Up to `count` copies of `unit`. Rows come first, as a squarer block shares more cache lines.
Dim3 repeat_unit(const Extent& unit, Index count, const Extent& repeats) {
    const Index rows = std::min(count, repeats.height);
    const Index slices = std::min(count / rows, repeats.depth);
    const Index columns = std::min(count / (rows * slices), repeats.width);
    return dim3_of({unit.width * columns, unit.height * rows, unit.depth * slices});
}

/// The most items that one block could be given.
Extent max_work_per_block(const LaunchRequest& request) {
    const auto& [extent, rank] = request.items;
    if (request.options.tile) return *request.options.tile;
    if (extent.empty()) return 1;
    if (request.options.grid)
        return tile_counts(extent, flatten_to_rank(*request.options.grid, rank));
    return extent;
}

/// The largest block size that still gives every multiprocessor a block. Unlimited if the caller
/// fixed the grid or the tile.
Index max_threads_to_fill_device(const LaunchRequest& request) {
    const auto& [limits, needs, items, options, label] = request;
    if (options.grid || options.tile) return max_items;
    const Index blocks = std::min(Index(std::max(limits.multiprocessors, 1)),
                                  min_per_axis(limits.max_grid, options.max_grid).count());
    return std::max(warp, items.extent.count() / blocks);
}

Index resident_warps(const LaunchRequest& request, Dim3 block) {
    const int threads = int(block.count());
    const Occupancy occupancy = occupancy_of(request.limits, request.needs, threads,
                                             request.options.shared_bytes_at(threads));
    return Index(occupancy.blocks_per_sm) * divide_up(block.count(), warp);
}

} // namespace

Dim3 choose_block(const LaunchRequest& request) {
    const auto& [limits, needs, items, options, label] = request;
    const Dim3 cap = min_per_axis(limits.max_block, options.max_block);
    const Extent work = max_work_per_block(request);
    const Index most = std::min(Index(std::min(limits.threads_per_block, needs.max_threads)),
                                max_threads_to_fill_device(request));

    if (options.tile && work.width <= cap.x && work.height <= cap.y && work.depth <= cap.z &&
        work.count() <= most && resident_warps(request, dim3_of(work)) > 0)
        return dim3_of(work);

    const Extent unit = warp_shape(warp, work, cap);
    const Extent repeats = max_repeats(unit, work, cap);
    const Index max_resident = detail::most_resident_warps(limits, needs);
    Dim3 best;
    Index best_resident = 0;
    for (const Index warps : preferred_warps) {
        if (warps * warp > most) continue;
        // A cap can leave the unit short of a warp; more copies then make up the size.
        const Dim3 block = repeat_unit(unit, warps * warp / unit.count(), repeats);
        const Index resident = resident_warps(request, block);
        if (resident <= best_resident) continue;
        best = block;
        best_resident = resident;
        if (resident == max_resident) break;
    }
    if (best_resident > 0) return best;

    // The launch bounds or the shared memory allow less than a whole warp.
    for (Index threads = std::bit_floor(std::min(most, warp / 2)); threads > 1; threads /= 2) {
        const Dim3 block = dim3_of(warp_shape(threads, work, cap));
        if (resident_warps(request, block) > 0) return block;
    }
    return {};
}

} // namespace baton::detail
