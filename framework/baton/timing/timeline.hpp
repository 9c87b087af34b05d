// Where a frame's time goes, by stage.
#pragma once

#include <baton/timing/statistics.hpp>

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>

namespace baton {

/// The processor or API that did the work.
enum class Track { cpu, cuda, gl };

/// A stretch of time on the clock of `now_us`.
struct Interval {
    double start_us = 0, duration_us = 0;
};

/// One stage's time for each frame. A stage that runs several times in a frame counts as their sum.
struct StageTimes {
    std::string label;
    Track track;
    Summary summary;
    std::int64_t last_frame; ///< The latest frame in which it ran.
};

struct TimelineOptions {
    /// How many of the latest intervals to keep for a trace. Each takes 32 bytes.
    std::size_t trace_capacity = 0;
    /// A GPU timestamp costs microseconds, so when frames are shorter than this only some are
    /// timed. All are timed while tracing, and so are the first hundred after a start or restart.
    double spacing_us = 8000;
};

/// Gathers the times that queues and GL timers measure. Memory is bounded; any thread may call.
class Timeline {
public:
    /// Identifies the stage and frame of a measurement whose result arrives later.
    struct Ticket {
        std::uint32_t stage = 0;
        std::int64_t frame = 0;
    };

    explicit Timeline(const TimelineOptions& options = {}) : options_(options) {}

    void next_frame();
    std::int64_t frame() const;
    /// Whether this frame is one of those that are timed.
    bool times_frame() const;

    /// Stages are listed in the order of their first tickets.
    Ticket ticket(std::string_view label, Track track);
    void record(Ticket ticket, Interval interval);

    /// Statistics over each stage's last `frames` frames. At most 4096 are kept.
    std::vector<StageTimes> stages(std::size_t frames = 4096) const;
    /// Forgets the statistics, but not the trace.
    void restart();

    bool tracing() const { return options_.trace_capacity > 0; }
    /// The kept intervals in the Chrome trace format, which Perfetto opens.
    std::string chrome_trace() const;

private:
    struct Stage {
        std::string label;
        Track track;
        History earlier_frames;
        std::int64_t frame = -1; ///< The frame that `sum_us` belongs to.
        double sum_us = 0;
        std::uint64_t order = 0;
    };
    struct TraceEvent {
        Ticket ticket;
        Interval interval;
    };

    TimelineOptions options_;
    mutable std::mutex mutex_;
    std::int64_t frame_ = 0, first_frame_ = 0;
    bool times_frame_ = true;
    double timed_at_us_ = 0;
    std::uint64_t next_order_ = 0;
    std::vector<Stage> stages_;
    std::deque<TraceEvent> trace_;
};

} // namespace baton
