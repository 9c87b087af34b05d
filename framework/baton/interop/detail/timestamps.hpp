#pragma once

#include <cstdint>

namespace baton::detail {

/// The signed time from one GL timestamp to another, on a counter that wraps at `bits`. Intel's has
/// 36 bits, and wraps every 69 seconds.
constexpr std::int64_t nanoseconds_between(std::int64_t from, std::int64_t to, int bits) {
    const int unused = bits > 0 ? 64 - bits : 0;
    return std::int64_t((std::uint64_t(to) - std::uint64_t(from)) << unused) >> unused;
}

} // namespace baton::detail
