#pragma once

#include <baton/launch/calculator.hpp>

namespace baton {

/// The size of a launch: `1000` or `{1920, 1080}`, or with wishes for the launch calculator,
/// `{extent, {.block = Dim3{32, 8}}}`. The CPU back end has no use for those.
struct Work {
    Extent extent;
    const LaunchOptions* options = nullptr;

    Work(Index width, Index height = 1, Index depth = 1) : extent(width, height, depth) {}
    Work(const Extent& size) : extent(size) {}
    Work(const Extent& size, const LaunchOptions& wishes) : extent(size), options(&wishes) {}
};

} // namespace baton
