// Where a frame's time goes, by stage.
#pragma once

#include <baton/timing/statistics.hpp>

#include <cstdint>
#include <deque>
#include <map>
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

/// One frame's stages on the CPU, and all that the GPU did from that frame's first draw to the next
/// frame's. Some of that may belong to other frames.
struct FrameTimeline {
    struct Event {
        std::string label;
        Track track;
        Interval interval;
        double issued_us; ///< When the host asked for it.
    };
    /// A time in which the GPU did nothing, though the host had given it work.
    struct Gap {
        Interval interval;
        bool is_switch; ///< Between CUDA and GL.
    };

    std::vector<Event> events;
    std::vector<Gap> gaps;
};

struct TimelineOptions {
    /// How many of the latest intervals to keep for a trace. Each takes 40 bytes.
    std::size_t trace_capacity = 0;
    /// A GPU timestamp costs microseconds, so frames that are shorter than this are timed in runs
    /// of ten. All are timed while tracing, and so are the first hundred after a start or restart.
    double spacing_us = 8000;
};

/// Gathers the times that queues and GL timers measure. Memory is bounded; any thread may call.
class Timeline {
public:
    /// Identifies the stage and frame of a measurement whose result arrives later.
    struct Ticket {
        std::uint32_t stage = 0;
        std::int64_t frame = 0;
        double issued_us = 0;
    };

    explicit Timeline(const TimelineOptions& options = {}) : options_(options) {}

    void next_frame();
    std::int64_t frame() const;
    /// Whether this frame is one of those that are timed.
    bool times_frame() const;

    /// Stages are listed in the order of their tickets within a frame.
    Ticket ticket(std::string_view label, Track track);
    void record(Ticket ticket, Interval interval);

    /// Statistics over each stage's last `frames` frames. At most 4096 are kept.
    std::vector<StageTimes> stages(std::size_t frames = 4096) const;
    /// Of those that ran in the latest frames. One that runs only now and then stays for a second.
    std::vector<StageTimes> running_stages(std::size_t frames) const;
    /// The latest frame whose times, and those of its neighbours, have all arrived.
    FrameTimeline latest_frame() const;
    /// What the GPU's switches between CUDA and GL cost a frame. Where kernels run on the CPU, it
    /// is the host's time in `map` and `unmap`.
    Summary hand_over(std::size_t frames = 4096) const;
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
        std::int64_t ticket_frame = -1;
        std::uint64_t order = 0; ///< Of its first ticket in that frame.
        double ticket_us = 0;
    };
    struct TraceEvent {
        Ticket ticket;
        Interval interval;
    };

    struct PendingFrame {
        std::size_t tickets = 0;
        std::vector<TraceEvent> events;
    };

    std::vector<StageTimes> stages_since(double since_us, std::size_t frames) const;
    void collect_frames();

    TimelineOptions options_;
    mutable std::mutex mutex_;
    std::int64_t frame_ = 0, first_frame_ = 0;
    bool times_frame_ = true;
    double timed_at_us_ = 0;
    std::map<std::int64_t, PendingFrame> pending_;
    std::deque<std::vector<FrameTimeline::Event>> run_; ///< Of consecutive, complete frames.
    std::int64_t run_end_ = 0, timed_until_ = 0;
    FrameTimeline latest_;
    History hand_overs_;
    std::vector<Stage> stages_;
    std::deque<TraceEvent> trace_;
};

} // namespace baton
