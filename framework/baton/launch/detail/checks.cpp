// Every reason for which a launch is refused.
#include <baton/launch/detail/request.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/format.h>

#include <limits>

namespace baton::detail {
namespace {

constexpr Index max_static_shared_bytes = 48 * 1024;

template <class... Args>
[[noreturn]] void refuse(const LaunchRequest& request, Errc code, fmt::format_string<Args...> cause,
                         Args&&... args) {
    throw Error{code, "launch kernel", request.label,
                fmt::format(cause, std::forward<Args>(args)...)};
}

std::string text(Dim3 size) {
    return to_string(extent_of(size));
}

void check_within(const LaunchRequest& request, Errc code, const char* what, const Extent& size,
                  const char* limit_name, Dim3 limit) {
    const auto check = [&](char axis, Index value, unsigned most) {
        if (value > most)
            refuse(request, code, "{} {} is over {} of {} in {}", what, to_string(size), limit_name,
                   most, axis);
    };
    check('x', size.width, limit.x);
    check('y', size.height, limit.y);
    check('z', size.depth, limit.z);
}

void check_not_empty(const LaunchRequest& request, const char* what, const Extent& size) {
    if (size.empty())
        refuse(request, Errc::bad_argument, "{} {} has a dimension of 0", what, to_string(size));
}

void check_rank(const LaunchRequest& request, const char* what, const Extent& size) {
    const int rank = request.items.rank;
    if ((rank < 2 && size.height > 1) || (rank < 3 && size.depth > 1))
        refuse(request, Errc::bad_argument, "{} {} has more dimensions than the kernel's {}D index",
               what, to_string(size), rank);
}

void check_items(const LaunchRequest& request) {
    const auto& [extent, rank] = request.items;
    if (rank < 1 || rank > 3)
        refuse(request, Errc::bad_argument, "the rank is {}, not 1, 2 or 3", rank);
    check_rank(request, "extent", extent);
    if (extent.empty()) return;
    constexpr unsigned most = std::numeric_limits<int>::max();
    if (rank > 1)
        check_within(request, Errc::impossible_launch, "extent", extent, "the index limit",
                     {most, most, most});
    if (extent.width * extent.height > max_items / extent.depth)
        refuse(request, Errc::impossible_launch, "extent {} is over the limit of 2^62 items",
               to_string(extent));
}

void check_needs(const LaunchRequest& request) {
    const KernelNeeds& needs = request.needs;
    if (needs.registers < 0 || needs.max_threads < 1)
        refuse(request, Errc::bad_argument, "no kernel has {} registers and at most {} threads",
               needs.registers, needs.max_threads);
    if (needs.registers > max_registers_per_thread)
        refuse(request, Errc::impossible_launch, "{} registers are over the limit of {} a thread",
               needs.registers, max_registers_per_thread);
    if (needs.static_shared_bytes > max_static_shared_bytes)
        refuse(request, Errc::impossible_launch,
               "{} bytes of static shared memory are over the limit of {}; make it dynamic",
               needs.static_shared_bytes, max_static_shared_bytes);
}

void check_options(const LaunchRequest& request) {
    const LaunchOptions& options = request.options;
    check_not_empty(request, "max_block", extent_of(options.max_block));
    check_not_empty(request, "max_grid", extent_of(options.max_grid));
    if (options.shared_bytes != 0 && options.shared_bytes_for)
        refuse(request, Errc::bad_argument, "shared_bytes and shared_bytes_for are both set");
    if (options.tile) {
        if (options.grid)
            refuse(request, Errc::bad_argument,
                   "grid and tile are both set, and each fixes the grid");
        check_not_empty(request, "tile", *options.tile);
        check_rank(request, "tile", *options.tile);
    }
    // An empty grid is valid when there are no items: callers compute it from the count.
    if (options.grid && !request.items.extent.empty()) {
        check_not_empty(request, "grid", extent_of(*options.grid));
        check_grid(request, extent_of(*options.grid), "grid");
    }
}

} // namespace

void check_request(const LaunchRequest& request) {
    check_items(request);
    check_needs(request);
    check_options(request);
}

void check_block(const LaunchRequest& request, Dim3 block) {
    const auto& [limits, needs, items, options, label] = request;
    const Extent size = extent_of(block);
    check_not_empty(request, "block", size);
    check_within(request, Errc::impossible_launch, "block", size, "the device's limit",
                 limits.max_block);
    check_within(request, Errc::bad_argument, "block", size, "the max_block", options.max_block);
    if (needs.required_block && block != *needs.required_block)
        refuse(request, Errc::impossible_launch, "block {} is not the kernel's required block, {}",
               text(block), text(*needs.required_block));
    if (block.count() > Index(limits.threads_per_block))
        refuse(request, Errc::impossible_launch,
               "block {} is over the device's limit of {} threads a block", text(block),
               limits.threads_per_block);
    if (block.count() > Index(needs.max_threads))
        refuse(request, Errc::impossible_launch,
               "block {} is over the kernel's limit of {} threads, set by its __launch_bounds__ or "
               "its registers",
               text(block), needs.max_threads);
}

void check_grid(const LaunchRequest& request, const Extent& grid, const char* what) {
    check_within(request, Errc::impossible_launch, what, grid, "the device's limit",
                 request.limits.max_grid);
    check_within(request, Errc::bad_argument, what, grid, "the max_grid", request.options.max_grid);
}

void check_plan(const LaunchRequest& request, const LaunchPlan& plan) {
    const auto& [limits, needs, items, options, label] = request;
    if (plan.grid.count() > 2 * max_items / plan.block.count())
        refuse(request, Errc::impossible_launch,
               "grid {} of block {} is over the limit of 2^63 threads", text(plan.grid),
               text(plan.block));
    if (plan.occupancy.blocks_per_sm > 0) return;
    switch (plan.occupancy.limited_by) {
    case OccupancyLimit::registers:
        refuse(request, Errc::impossible_launch,
               "block {} is over the {} threads that the device has room for at {} registers each",
               text(plan.block), detail::most_threads_for_registers(limits, needs.registers),
               needs.registers);
    case OccupancyLimit::shared_memory:
        refuse(request, Errc::impossible_launch,
               "{} static and {} dynamic bytes of shared memory are over the device's limit of {} "
               "a block",
               needs.static_shared_bytes, plan.shared_bytes, limits.shared_per_block);
    default:
        refuse(request, Errc::impossible_launch, "a multiprocessor has too few {} for one block",
               to_string(plan.occupancy.limited_by));
    }
}

} // namespace baton::detail
