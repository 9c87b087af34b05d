// The launch calculator: from a count or extent to a legal grid and block.
#pragma once

#include <baton/launch/limits.hpp>
#include <baton/launch/occupancy.hpp>

#include <functional>
#include <optional>

namespace baton {

/// The most items in a launch. A thread's 64-bit index can then take one more stride without
/// overflow.
inline constexpr Index max_items = Index{1} << 62;

/// For a dimension of `max_block` or `max_grid` that only the device limits.
inline constexpr unsigned no_cap = 0xffffffff;

/// The work of a launch. `rank` is 1, 2 or 3, to match the kernel's index type. Dimensions past the
/// rank are 1, and in ranks 2 and 3 each dimension fits an int.
struct Items {
    Extent extent;
    int rank = 1;
};

/// What the caller fixes or limits. The calculator chooses the rest.
struct LaunchOptions {
    std::optional<Dim3> block{};
    std::optional<Dim3> grid{};
    Index shared_bytes = 0; ///< Dynamic shared memory for each block.
    /// In place of `shared_bytes`, when that grows with the number of threads in a block.
    std::function<Index(int threads)> shared_bytes_for{};
    /// As in any Dim3, dimensions left out are 1: a `max_grid` of {64} is 64 blocks in all.
    Dim3 max_block{no_cap, no_cap, no_cap};
    Dim3 max_grid{no_cap, no_cap, no_cap};
    /// One block for each tile of this many items, so that `blockIdx` names the tile. The block
    /// has the tile's shape where that is legal.
    std::optional<Extent> tile{};

    /// The dynamic shared memory of a block of `threads` threads.
    Index shared_bytes_at(int threads) const {
        return shared_bytes_for ? shared_bytes_for(threads) : shared_bytes;
    }
};

struct LaunchPlan {
    Dim3 grid{0, 0, 0}, block;
    Index shared_bytes = 0;
    Index items_per_thread = 0; ///< The most that any thread visits.
    Occupancy occupancy;

    /// No items, so nothing to launch.
    bool empty() const { return grid.count() == 0; }
};

/// With `visit_indices`, the plan visits each item once. Throws `impossible_launch`, naming the
/// limit, or `bad_argument` for a request that is malformed or contradicts itself; `label` names
/// the kernel there. Allocates only to throw.
LaunchPlan plan_launch(const DeviceLimits& limits, const KernelNeeds& needs, const Items& items,
                       const LaunchOptions& options = {}, const char* label = "");

} // namespace baton
