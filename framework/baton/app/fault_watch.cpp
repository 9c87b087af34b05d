#include <baton/app/fault_watch.hpp>

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace baton::detail {
namespace {

std::optional<std::string> failure_of(const Device& device) {
    try {
        Queue probe{device}; // The run's own may be busy, or recording a graph.
        probe.implementation().mark()->wait();
    } catch (const Error& error) {
        if (error.code() == Errc::driver_failed) return error.what();
    }
    return std::nullopt;
}

void watch(const std::stop_token& stop, const Device& device, const FaultWatch::Frames& frames,
           std::chrono::milliseconds patience) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any sleep;
    const auto stalls = [&] {
        const Index before = *frames;
        sleep.wait_for(lock, stop, patience, [] { return false; });
        return *frames == before && !stop.stop_requested();
    };
    while (!stop.stop_requested()) {
        if (!stalls()) continue;
        const std::optional<std::string> failure = failure_of(device);
        if (!failure || !stalls() || !failure_of(device)) continue;
        print_notice("the run has stalled on a failed GPU: " + *failure);
        std::fflush(nullptr);
        std::_Exit(1); // GL's own clean-up at exit would wait too.
    }
}

} // namespace

FaultWatch::FaultWatch(const Device& device, Frames frames, std::chrono::milliseconds patience) {
    if (device.backend() == Backend::cuda)
        thread_ = std::jthread{watch, device, std::move(frames), patience};
}

} // namespace baton::detail
