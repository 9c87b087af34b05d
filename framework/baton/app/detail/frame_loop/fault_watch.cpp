#include <baton/app/detail/frame_loop/fault_watch.hpp>

#include <baton/core/log.hpp>

#include <condition_variable>
#include <cstdlib>
#include <mutex>

namespace baton::detail {
namespace {

void watch(const std::stop_token& stop, const Device& device,
           const FaultWatch::FrameCounter& frames, std::chrono::milliseconds timeout) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any sleep;
    const auto stalls = [&] {
        const Index before = *frames;
        sleep.wait_for(lock, stop, timeout, [] { return false; });
        return *frames == before && !stop.stop_requested();
    };
    while (!stop.stop_requested()) {
        if (!stalls()) continue;
        const std::optional<std::string> fault = fault_of(device);
        if (!fault || !stalls()) continue;
        print_notice("the run has stalled on a failed GPU: " + *fault);
        std::_Exit(1); // GL's own clean-up at exit would hang too.
    }
}

} // namespace

FaultWatch::FaultWatch(const Device& device, FrameCounter frames, std::chrono::milliseconds timeout)
    : device_(device) {
    if (device_.backend() == Backend::cuda)
        thread_ = std::jthread{watch, std::cref(device_), std::move(frames), timeout};
}

} // namespace baton::detail
