// How many blocks of a kernel a multiprocessor holds at once, and which resource limits that.
#pragma once

#include <baton/launch/limits.hpp>

namespace baton {

inline constexpr int threads_per_warp = 32;
inline constexpr int max_registers_per_thread = 255;

/// The GPU resources that a compiled kernel uses.
struct KernelNeeds {
    int registers = 32;
    Index static_shared_bytes = 0;
    int max_threads = 1024; ///< Its own limit on a block, from registers or launch bounds.
    int barriers = 1;       ///< `__syncthreads` takes one, and each named barrier another.
    std::optional<Dim3> required_block{}; ///< For a kernel that works with one block shape only.
};

/// The resource that limits occupancy. In a tie, the first in this list is reported.
enum class OccupancyLimit { warps, registers, shared_memory, blocks, barriers };

/// The enumerator's name, such as "shared_memory".
std::string_view to_string(OccupancyLimit limit);

struct Occupancy {
    int blocks_per_sm = 0; ///< 0 if not even one block fits.
    double fraction = 0;   ///< Resident warps over the most that a multiprocessor holds.
    OccupancyLimit limited_by = OccupancyLimit::warps;
};

/// For blocks of `threads` threads with `shared_bytes` of dynamic shared memory. Only the device's
/// limits count here: `needs.max_threads` and `needs.required_block` are left to `plan_launch`.
Occupancy occupancy_of(const DeviceLimits& limits, const KernelNeeds& needs, int threads,
                       Index shared_bytes = 0);

namespace detail {

/// The most warps of this kernel that a multiprocessor could hold, whatever the block.
int most_resident_warps(const DeviceLimits& limits, const KernelNeeds& needs);

/// The largest block, in whole warps, that the device has registers for.
int most_threads_for_registers(const DeviceLimits& limits, int registers);

} // namespace detail
} // namespace baton
