#pragma once

#include "jobs.hpp"

#include <baton/app/sample.hpp>

#include <atomic>
#include <future>

namespace filters {

/// The viewer's Save panel. It saves at full size in the background, or copies the batch command
/// that would do the same.
class Saver {
public:
    /// If the job has no output, it proposes a file name that is not in use.
    Saver(baton::Setup& setup, Job job);

    void draw(const Filters& chain, int quality);
    /// Tells the user the outcome of a save that has finished.
    void report(bool wait);

private:
    void start(const Filters& chain, int quality);

    baton::Setup& setup_;
    Job job_;
    std::atomic<float> progress_{0};
    std::future<std::string> saving_; // Declared last, so that its thread ends first.
};

} // namespace filters
