#include "time_slicer.hpp"

#include <baton/core/system.hpp>

#include <algorithm>

namespace nbody {

baton::Index TimeSlicer::run(baton::Queue& queue, baton::Index left, double interactions,
                             const std::function<void(baton::Index)>& launch) {
    const double budget = interactions_per_us_ * launch_us_;
    const auto units = baton::Index(std::clamp(budget / interactions, 1.0, double(left)));
    const double work = double(units) * interactions;
    if (units == left && work <= budget) {
        if (queued_ + work > budget) {
            if (marker_) marker_->wait();
            marker_ = queue.mark();
            queued_ = 0;
        }
        queued_ += work;
        launch(units);
        return units;
    }

    queue.finish();
    const double start = baton::now_us();
    launch(units);
    queue.finish();
    queued_ = 0;
    // A launch far below the budget is mostly overhead, so it cannot show that the device is slow.
    const double elapsed = baton::now_us() - start, measured = work / std::max(elapsed, 1.0);
    if (measured > interactions_per_us_ || elapsed > launch_us_) interactions_per_us_ = measured;
    return units;
}

} // namespace nbody
