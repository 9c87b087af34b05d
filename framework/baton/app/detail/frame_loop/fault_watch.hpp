// Private to app/.
#pragma once

#include <baton/compute/device.hpp>

#include <atomic>
#include <chrono>
#include <thread>

namespace baton::detail {

/// The error after which the device does no more work, if it has met one. For any thread.
std::optional<std::string> fault_of(const Device& device);

/// GL can wait for ever for a kernel that has faulted, and no call that waits for GL can be made to
/// give up. So when frames stop, a thread asks the device why. If it has failed for good and the
/// run does not end by itself, the thread names the fault and ends the process with status 1.
class FaultWatch {
public:
    using Frames = std::shared_ptr<const std::atomic<Index>>;

    FaultWatch(const Device& device, Frames frames,
               std::chrono::milliseconds patience = std::chrono::seconds{2});
    FaultWatch(const FaultWatch&) = delete;
    FaultWatch& operator=(const FaultWatch&) = delete;

private:
    Device device_;
    std::jthread thread_;
};

} // namespace baton::detail
