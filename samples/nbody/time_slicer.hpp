// Splits long computations into short launches.
#pragma once

#include <baton/compute/queue.hpp>

namespace nbody {

/// Sizes launches so that the device is never more than twice `launch_us` of work behind the host.
/// Then the window and Ctrl-C stay responsive, and no display's watchdog fires.
class TimeSlicer {
public:
    explicit TimeSlicer(double launch_us) : launch_us_(launch_us) {}

    /// Calls `launch` with how many of the `left` units of work to do now, and returns that number.
    /// A unit costs `interactions`. It drains the queue only for work that must be split.
    baton::Index run(baton::Queue& queue, baton::Index left, double interactions,
                     const std::function<void(baton::Index)>& launch);

private:
    double launch_us_;
    double interactions_per_us_ = 500; ///< Measured; at first, what one slow core manages.
    double queued_ = 0;                ///< Interactions launched since `marker_`.
    std::unique_ptr<baton::Marker> marker_;
};

} // namespace nbody
