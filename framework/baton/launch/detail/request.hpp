// The arguments of `plan_launch`, and the steps that work on them.
#pragma once

#include <baton/launch/calculator.hpp>

namespace baton::detail {

struct LaunchRequest {
    const DeviceLimits& limits;
    const KernelNeeds& needs;
    const Items& items;
    const LaunchOptions& options;
    const char* label;
};

/// Validates the items, the kernel's needs and the options, before a block or grid is chosen.
void check_request(const LaunchRequest& request);

/// Throws unless the device, the kernel and the caps all allow this shape.
void check_block(const LaunchRequest& request, Dim3 block);

/// Throws unless the device and the caps allow this grid. `what` names it in the error.
void check_grid(const LaunchRequest& request, const Extent& grid, const char* what);

/// Throws unless a block of the plan fits a multiprocessor and its thread indices cannot overflow.
void check_plan(const LaunchRequest& request, const LaunchPlan& plan);

/// Chooses the block when the request does not fix one. If nothing fits, returns a block of one
/// thread, which `check_plan` then rejects.
Dim3 choose_block(const LaunchRequest& request);

constexpr Extent extent_of(Dim3 size) {
    return {size.x, size.y, size.z};
}

/// Each dimension of `size` must fit an unsigned.
constexpr Dim3 dim3_of(const Extent& size) {
    return {unsigned(size.width), unsigned(size.height), unsigned(size.depth)};
}

constexpr Dim3 min_per_axis(Dim3 a, Dim3 b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

/// How many tiles of size `step` cover `extent` along each axis.
constexpr Extent tile_counts(const Extent& extent, const Extent& step) {
    return {divide_up(extent.width, step.width), divide_up(extent.height, step.height),
            divide_up(extent.depth, step.depth)};
}

/// A grid or block as `visit_indices` sees it: dimensions past the rank join the last one.
constexpr Extent flatten_to_rank(Dim3 size, int rank) {
    if (rank == 1) return size.count();
    if (rank == 2) return {size.x, Index{size.y} * size.z};
    return extent_of(size);
}

} // namespace baton::detail
