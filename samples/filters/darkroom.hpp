#pragma once

#include "device_photo.hpp"
#include "jobs.hpp"

#include <chrono>
#include <future>

namespace filters {

/// A photo before and after the chain.
struct Print {
    std::shared_ptr<DevicePhoto> before, after;
    std::vector<baton::LevelCounts> levels; ///< Of the result.
    std::vector<std::string> stages;        ///< Under which each filter was timed.
};

/// Filters in a thread and a queue of its own, so that a slow chain never holds up the window.
class Darkroom {
public:
    explicit Darkroom(baton::Queue queue);

    bool busy() const { return work_.valid(); }
    /// Not while busy, nor while kernels still read an earlier print. `photo` must stay as it is
    /// until this one is collected; unless it is `fresh`, it is not sent to the device again.
    void start(const baton::Photo& photo, bool fresh, Filters filters);
    /// Waits this long at most, or else to the end. True if there is a new print.
    bool collect(std::optional<std::chrono::milliseconds> patience);

    /// The latest that was collected.
    const Print& print() const { return shown_; }

private:
    void develop(const baton::Photo& photo, bool fresh);

    baton::Queue queue_;
    baton::FilterChain chain_;
    baton::Buffer<baton::LevelCounts> counts_;
    Print shown_, next_;
    std::future<void> work_; // Last, so that it is awaited first.
};

} // namespace filters
