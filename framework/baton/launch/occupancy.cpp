#include <baton/launch/occupancy.hpp>

#include <algorithm>
#include <limits>

namespace baton {
namespace {

constexpr int unlimited = std::numeric_limits<int>::max();

/// A warp's registers all lie in one of the equal partitions of the register file.
int warps_in_registers(int file_size, int partitions, int registers) {
    constexpr int unit = 256;
    if (registers <= 0) return unlimited;
    if (registers > max_registers_per_thread) return 0;
    const int per_warp = (registers * threads_per_warp + unit - 1) / unit * unit;
    return file_size / (partitions * per_warp) * partitions;
}

int warps_by_registers(const DeviceLimits& limits, int registers) {
    const int partitions = limits.capability == Capability{6, 0} ? 2 : 4;
    return warps_in_registers(limits.registers_per_sm, partitions, registers);
}

int blocks_by_shared_memory(const DeviceLimits& limits, Index fixed, Index dynamic) {
    if (fixed > limits.shared_per_block || dynamic > limits.shared_per_block - fixed) return 0;
    const Index bytes = fixed + dynamic + limits.shared_reserved_per_block;
    if (bytes == 0) return unlimited;
    const Index unit = limits.capability.major >= 8 ? 128 : 256;
    return int(limits.shared_per_sm / (divide_up(bytes, unit) * unit));
}

int blocks_by_barriers(const DeviceLimits& limits, int barriers) {
    if (limits.capability.major < 9 || barriers <= 0) return unlimited;
    // No attribute gives this. Chips with 32 block slots have two barriers for each, others one.
    return limits.blocks_per_sm * (limits.blocks_per_sm >= 32 ? 2 : 1) / barriers;
}

} // namespace

std::string_view to_string(OccupancyLimit limit) {
    constexpr const char* names[] = {"warps", "registers", "shared_memory", "blocks", "barriers"};
    return names[int(limit)];
}

int detail::most_resident_warps(const DeviceLimits& limits, const KernelNeeds& needs) {
    return std::min(limits.threads_per_sm / threads_per_warp,
                    warps_by_registers(limits, needs.registers));
}

int detail::most_threads_for_registers(const DeviceLimits& limits, int registers) {
    // Capability 6.0 has two partitions, but rejects the same blocks as 6.1 and 6.2, with four.
    const int warps = warps_in_registers(limits.registers_per_block, 4, registers);
    return std::min(warps, limits.threads_per_block / threads_per_warp) * threads_per_warp;
}

Occupancy occupancy_of(const DeviceLimits& limits, const KernelNeeds& needs, int threads,
                       Index shared_bytes) {
    if (threads < 1 || threads > limits.threads_per_block) return {};
    const int warps = (threads + threads_per_warp - 1) / threads_per_warp;
    const int warps_per_sm = limits.threads_per_sm / threads_per_warp;

    Occupancy result{.blocks_per_sm = warps_per_sm / warps};
    const auto limit = [&](OccupancyLimit by, int blocks) {
        if (blocks < result.blocks_per_sm) result = {.blocks_per_sm = blocks, .limited_by = by};
    };
    const bool registers_fit =
        threads <= detail::most_threads_for_registers(limits, needs.registers);
    limit(OccupancyLimit::registers,
          registers_fit ? warps_by_registers(limits, needs.registers) / warps : 0);
    limit(OccupancyLimit::shared_memory,
          blocks_by_shared_memory(limits, needs.static_shared_bytes, shared_bytes));
    limit(OccupancyLimit::blocks, limits.blocks_per_sm);
    limit(OccupancyLimit::barriers, blocks_by_barriers(limits, needs.barriers));
    result.fraction = double(result.blocks_per_sm * warps) / warps_per_sm;
    return result;
}

} // namespace baton
