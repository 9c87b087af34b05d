#include <baton/launch/describe.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace baton {
namespace {

std::string dimensions(Dim3 size) {
    return fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

/// A bar two characters wide for each point, so that 1024 threads fit 80 columns.
std::string chart(std::span<const OccupancyPoint> curve, Index chosen_threads) {
    constexpr int rows = 8, bars_per_label = 4;
    const Index chosen = divide_up(chosen_threads, threads_per_warp) * threads_per_warp;
    std::string text = "Occupancy by threads in a block (# is this launch)\n";
    for (int row = rows; row > 0; --row) {
        std::string line = row % 2 == 0 ? fmt::format("{:3}% |", 100 * row / rows) : "     |";
        for (const auto& [threads, occupancy] : curve) {
            // A block size that can run gets at least one row, however low its occupancy.
            const int height = std::max(int(std::round(occupancy.fraction * rows)),
                                        occupancy.blocks_per_sm > 0 ? 1 : 0);
            line += height < row ? "  " : Index(threads) == chosen ? " #" : " :";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + '\n';
    }
    text += fmt::format("     +{:-<{}}\n", "", 2 * curve.size());
    std::string labels;
    for (std::size_t end = bars_per_label; end <= curve.size(); end += bars_per_label)
        labels += fmt::format("{:{}}", curve[end - 1].threads, 2 * bars_per_label);
    return labels.empty() ? text : text + "      " + labels + '\n';
}

} // namespace

std::vector<OccupancyPoint> occupancy_curve(const DeviceLimits& limits, const KernelNeeds& needs,
                                            const LaunchOptions& options) {
    std::vector<OccupancyPoint> curve;
    const int most = std::min(limits.threads_per_block, needs.max_threads);
    for (int threads = threads_per_warp; threads <= most; threads += threads_per_warp)
        curve.push_back(
            {threads, occupancy_of(limits, needs, threads, options.shared_bytes_at(threads))});
    return curve;
}

std::string describe(const LaunchPlan& plan, std::span<const OccupancyPoint> curve) {
    if (plan.empty()) return "No items, so nothing is launched.\n";
    std::string limit{to_string(plan.occupancy.limited_by)};
    std::ranges::replace(limit, '_', ' ');
    const std::string text = fmt::format(
        "Grid              {}\n"
        "Block             {}\n"
        "Items per thread  {}\n"
        "Dynamic shared    {} bytes\n"
        "Blocks per SM     {}\n"
        "Occupancy         {:.0f}%, limited by {}\n",
        dimensions(plan.grid), dimensions(plan.block), plan.items_per_thread, plan.shared_bytes,
        plan.occupancy.blocks_per_sm, 100 * plan.occupancy.fraction, limit);
    return curve.empty() ? text : text + '\n' + chart(curve, plan.block.count());
}

} // namespace baton
