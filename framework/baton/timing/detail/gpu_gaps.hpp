// Finds when the GPU stood idle, in a run of consecutive frames.
#pragma once

#include <baton/timing/timeline.hpp>

#include <optional>

namespace baton::detail {

struct RunMeasurement {
    FrameTimeline latest;
    double hand_over_us; ///< The mean for a frame.
};

/// Empty if the run is too short to hold a frame's time in which all the GPU's work is known.
std::optional<RunMeasurement> measure_run(const std::deque<std::vector<FrameTimeline::Event>>& run);

} // namespace baton::detail
