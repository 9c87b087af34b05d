#pragma once

#include <baton/launch/calculator.hpp>

#include <concepts>

namespace baton {

/// The size of a launch: `1000` or `{1920, 1080}`, or with options for the launch calculator,
/// `{extent, {.block = Dim3{32, 8}}}`. The CPU back end ignores the options.
struct Work {
    Extent extent;
    std::optional<LaunchOptions> options;

    template <class First, class... Rest>
        requires std::constructible_from<Extent, First, Rest...>
    Work(First first, Rest... rest) : extent(first, rest...) {}
    Work(const Extent& size) : extent(size) {}
    Work(const Extent& size, LaunchOptions launch_options)
        : extent(size), options(std::move(launch_options)) {}
};

} // namespace baton
