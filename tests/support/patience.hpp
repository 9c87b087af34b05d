// Waits for what another process or thread will do.
#pragma once

#include <baton/core/system.hpp>

#include <chrono>
#include <functional>
#include <thread>

namespace baton::test {

/// Long enough for a machine that is very busy. Only a failing test waits this long.
inline constexpr double patience_seconds = 120;

inline bool eventually(const std::function<bool()>& condition, double seconds = patience_seconds) {
    for (const double end = now_us() + 1e6 * seconds; now_us() < end;) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return false;
}

} // namespace baton::test
