// A GPU's limits on kernel launches.
#pragma once

#include <baton/kernel/extent.hpp>

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace baton {

/// A compute capability, such as {9, 0}.
struct Capability {
    int major = 0, minor = 0;

    auto operator<=>(const Capability&) const = default;
};

/// "9.0", "90" or "sm_90". The capability need not be a known one.
std::optional<Capability> parse_capability(std::string_view text);

/// "9.0".
std::string to_string(Capability capability);

/// From a live device's attributes, or from `limits_of`.
struct DeviceLimits {
    Capability capability;
    int multiprocessors = 1;
    int threads_per_block = 1024;
    int threads_per_sm = 2048;
    int blocks_per_sm = 32;
    int registers_per_sm = 65536;
    int registers_per_block = 65536;
    Index shared_per_sm = 0;
    Index shared_per_block = 0; ///< The maximum, for a kernel that opts in to more than 48 KiB.
    Index shared_reserved_per_block = 0;
    Dim3 max_block{1024, 1024, 64};
    Dim3 max_grid{0x7fffffff, 65535, 65535};
};

/// The capabilities in the built-in table, oldest first.
std::vector<Capability> known_capabilities();

/// Looks up the limits in the built-in table, so it needs no GPU. GPUs of one capability differ in
/// `multiprocessors`, so that is left at 1. Throws `unsupported` for a capability that the table
/// lacks.
DeviceLimits limits_of(Capability capability);

} // namespace baton
