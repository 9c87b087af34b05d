#pragma once

#include "device_photo.hpp"
#include "jobs.hpp"

#include <chrono>
#include <future>

namespace filters {

/// A photo before and after the chain.
struct FilterResult {
    std::shared_ptr<DevicePhoto> before, after;
    std::vector<baton::LevelCounts> levels; ///< The histogram of `after`.
    std::vector<std::string> stage_labels;  ///< Each filter's label in the timeline.
};

/// Runs the chain on its own thread and queue, so that a slow chain never blocks the window.
class FilterWorker {
public:
    explicit FilterWorker(baton::Queue queue);

    bool busy() const { return work_.valid(); }
    /// Starts filtering. Do not call it while busy, or while kernels still read an earlier result.
    /// `photo` must not change until `collect` succeeds. It is uploaded only if `new_photo` is set.
    void start(const baton::Photo& photo, bool new_photo, Filters filters);
    /// Waits for at most `timeout`, or without one until the work is done. True if there is a new
    /// result.
    bool collect(std::optional<std::chrono::milliseconds> timeout);

    /// The result that was collected last.
    const FilterResult& result() const { return shown_; }

private:
    void run(const baton::Photo& photo, bool new_photo);

    baton::Queue queue_;
    baton::FilterChain chain_;
    baton::Buffer<baton::LevelCounts> counts_;
    FilterResult shown_, next_;
    std::future<void> work_; // Declared last, so that the thread ends before the rest is destroyed.
};

} // namespace filters
