// A watchdog for runs that hang after a GPU fault.
#pragma once

#include <baton/compute/device.hpp>

#include <atomic>
#include <chrono>
#include <thread>

namespace baton::detail {

/// The device's unrecoverable error, if it has had one. Any thread may call this.
std::optional<std::string> fault_of(const Device& device);

/// GL can wait for ever for a kernel that has faulted, and calls that wait for GL have no timeout.
/// So when no frame is presented for `timeout`, a thread checks the device. If it has failed for
/// good and the run does not end by itself, the thread prints the fault and exits with status 1.
class FaultWatch {
public:
    using FrameCounter = std::shared_ptr<const std::atomic<Index>>;

    FaultWatch(const Device& device, FrameCounter frames,
               std::chrono::milliseconds timeout = std::chrono::seconds{2});
    FaultWatch(const FaultWatch&) = delete;
    FaultWatch& operator=(const FaultWatch&) = delete;

private:
    Device device_;
    std::jthread thread_;
};

} // namespace baton::detail
