#pragma once

#include "jobs.hpp"

#include <baton/app/sample.hpp>

#include <atomic>
#include <future>

namespace filters {

/// The viewer's way out: it saves at full size in the background, or gives the command that would.
class Saver {
public:
    /// Without an output, it proposes a name that is free.
    Saver(baton::Setup& setup, Job job);

    void draw(const Filters& chain, int quality);
    /// Tells the user how a save has ended, if it has.
    void report(bool wait);

private:
    void start(const Filters& chain, int quality);

    baton::Setup& setup_;
    Job job_;
    std::atomic<float> share_done_{0};
    std::future<std::string> saving_; // Last, so that it is awaited first.
};

} // namespace filters
