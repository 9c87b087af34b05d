// The launch calculator: from a count or extent to a legal grid and block.
#pragma once

#include <baton/launch/limits.hpp>

#include <functional>
#include <optional>

namespace baton {

/// What a compiled kernel takes from the GPU.
struct KernelNeeds {
    int registers = 32;
    Index static_shared_bytes = 0;
    int max_threads = 1024; ///< Its own limit on a block, from registers or launch bounds.
};

/// The work of a launch. `rank` is 1, 2 or 3, after the kernel's index type.
struct Items {
    Extent extent;
    int rank = 1;
};

/// What the caller fixes or limits. The calculator chooses the rest.
struct LaunchOptions {
    std::optional<Dim3> block;
    std::optional<Dim3> grid;
    Index shared_bytes = 0; ///< Dynamic shared memory for each block.
};

struct Occupancy {
    int blocks_per_sm = 0;
    double fraction = 0; ///< Resident warps over the most that a multiprocessor holds.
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
/// limit; `label` names the kernel there.
LaunchPlan plan_launch(const DeviceLimits& limits, const KernelNeeds& needs, const Items& items,
                       const LaunchOptions& options = {}, const char* label = "");

} // namespace baton
