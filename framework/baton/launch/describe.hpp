// A launch plan for people to read.
#pragma once

#include <baton/launch/calculator.hpp>

#include <span>
#include <string>
#include <vector>

namespace baton {

struct OccupancyPoint {
    int threads = 0;
    Occupancy occupancy;
};

/// Occupancy at each whole number of warps, up to the kernel's largest block. Only the shared
/// memory of `options` counts, so the curve also shows the sizes that other options rule out.
std::vector<OccupancyPoint> occupancy_curve(const DeviceLimits& limits, const KernelNeeds& needs,
                                            const LaunchOptions& options = {});

/// A few lines of ASCII, then a chart of `curve` if there is one, with the plan's block marked.
std::string describe(const LaunchPlan& plan, std::span<const OccupancyPoint> curve = {});

} // namespace baton
