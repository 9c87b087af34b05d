// What a GPU allows a launch.
#pragma once

#include <baton/kernel/extent.hpp>

#include <compare>

namespace baton {

/// A compute capability, such as {9, 0}.
struct Capability {
    int major = 0, minor = 0;

    auto operator<=>(const Capability&) const = default;
};

struct DeviceLimits {
    Capability capability;
    int multiprocessors = 1;
    int threads_per_block = 1024;
    int threads_per_sm = 2048;
    int blocks_per_sm = 32;
    int registers_per_sm = 65536;
    int registers_per_block = 65536;
    Index shared_per_sm = 0;
    Index shared_per_block = 0; ///< The most, with the opt-in.
    Index shared_reserved_per_block = 0;
    Dim3 max_block{1024, 1024, 64};
    Dim3 max_grid{0x7fffffff, 65535, 65535};
};

} // namespace baton
