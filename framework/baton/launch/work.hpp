#pragma once

#include <baton/launch/calculator.hpp>

#include <concepts>

namespace baton {

/// The size of a launch: `1000` or `{1920, 1080}`, or with wishes for the launch calculator,
/// `{extent, {.block = Dim3{32, 8}}}`. The CPU back end has no use for those.
struct Work {
    Extent extent;
    std::optional<LaunchOptions> options;

    Work(Index count) : extent(count) {}
    /// A template, or the empty options of `{count, {}}` would be taken for a height of 0.
    template <std::integral Height>
    Work(Index width, Height height, Index depth = 1) : extent(width, Index(height), depth) {}
    Work(const Extent& size) : extent(size) {}
    Work(const Extent& size, LaunchOptions wishes) : extent(size), options(std::move(wishes)) {}
};

} // namespace baton
