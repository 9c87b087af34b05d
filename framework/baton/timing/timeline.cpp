#include <baton/timing/timeline.hpp>

#include <baton/core/system.hpp>
#include <baton/timing/detail/gpu_gaps.hpp>

#include <algorithm>
#include <utility>

namespace baton {
namespace {

/// Frames overlap on the GPU, so its idle time shows only in a run of them.
constexpr std::int64_t run_length = 10;

} // namespace

void Timeline::next_frame() {
    constexpr std::int64_t always_timed = 100, longest_gap = 23 * run_length;
    const double now = now_us();
    const std::scoped_lock lock{mutex_};
    ++frame_;
    if (frame_ % longest_gap == 0 || now - timed_at_us_ >= run_length * options_.spacing_us) {
        timed_at_us_ = now;
        timed_until_ = frame_ + run_length;
    }
    times_frame_ = frame_ - first_frame_ <= always_timed || tracing() || frame_ < timed_until_;
    collect_frames();
}

void Timeline::collect_frames() {
    constexpr std::size_t most_pending = 256; // The times of a device that has failed never come.
    while (!pending_.empty() && pending_.begin()->first < frame_) {
        const auto& [number, frame] = *pending_.begin();
        if (frame.events.size() < frame.tickets && pending_.size() <= most_pending) return;
        if (frame.events.size() == frame.tickets) {
            if (std::exchange(run_end_, number + 1) != number) run_.clear();
            if (run_.size() == run_length) run_.pop_front();
            auto& events = run_.emplace_back();
            for (const auto& [ticket, interval] : frame.events)
                events.push_back({stages_[ticket.stage].label, stages_[ticket.stage].track,
                                  interval, ticket.issued_us});
            if (auto measured = detail::measure_run(run_)) {
                latest_ = std::move(measured->latest);
                hand_overs_.add(measured->hand_over_us);
            }
        }
        pending_.erase(pending_.begin());
    }
}

bool Timeline::times_frame() const {
    const std::scoped_lock lock{mutex_};
    return times_frame_;
}

std::int64_t Timeline::frame() const {
    const std::scoped_lock lock{mutex_};
    return frame_;
}

Timeline::Ticket Timeline::ticket(std::string_view label, Track track) {
    // A label that is made anew each frame must not grow the list for ever.
    constexpr std::size_t most_stages = 512;
    const std::scoped_lock lock{mutex_};
    const auto find = [&] {
        return std::ranges::find_if(
            stages_, [&](const Stage& s) { return s.track == track && s.label == label; });
    };
    auto stage = find();
    if (stage == stages_.end() && stages_.size() >= most_stages) {
        label = "other";
        stage = find();
    }
    if (stage == stages_.end())
        stage = stages_.insert(stage, Stage{std::string{label}, track, History{}});
    const std::size_t position = pending_[frame_].tickets++;
    if (std::exchange(stage->ticket_frame, frame_) != frame_) stage->order = position;
    stage->ticket_us = now_us();
    return {static_cast<std::uint32_t>(stage - stages_.begin()), frame_, stage->ticket_us};
}

void Timeline::record(Ticket ticket, Interval interval) {
    const std::scoped_lock lock{mutex_};
    if (tracing()) {
        if (trace_.size() == options_.trace_capacity) trace_.pop_front();
        trace_.push_back({ticket, interval});
    }
    if (ticket.frame < first_frame_) return;
    Stage& stage = stages_.at(ticket.stage);
    if (stage.frame != ticket.frame) {
        if (stage.frame >= 0) stage.earlier_frames.add(stage.sum_us);
        stage.frame = ticket.frame;
        stage.sum_us = 0;
    }
    stage.sum_us += interval.duration_us;

    constexpr std::size_t most_in_a_frame = 4096; // A program may never call `next_frame`.
    const auto frame = pending_.find(ticket.frame);
    if (frame == pending_.end()) return;
    if (frame->second.events.size() < most_in_a_frame)
        frame->second.events.push_back({ticket, interval});
    else
        --frame->second.tickets;
    collect_frames();
}

std::vector<StageTimes> Timeline::stages(std::size_t frames) const {
    const std::scoped_lock lock{mutex_};
    return stages_since(0, frames);
}

std::vector<StageTimes> Timeline::running_stages(std::size_t frames) const {
    const std::scoped_lock lock{mutex_};
    double since_us = now_us() - 1e6;
    for (const auto& event : latest_.events) since_us = std::min(since_us, event.issued_us);
    return stages_since(since_us, frames);
}

FrameTimeline Timeline::latest_frame() const {
    const std::scoped_lock lock{mutex_};
    return latest_;
}

Summary Timeline::hand_over(std::size_t frames) const {
    const std::scoped_lock lock{mutex_};
    return summarise(hand_overs_.latest(frames));
}

std::vector<StageTimes> Timeline::stages_since(double since_us, std::size_t frames) const {
    std::vector<const Stage*> measured;
    for (const Stage& stage : stages_)
        if (stage.frame >= 0 && stage.ticket_us >= since_us) measured.push_back(&stage);
    std::ranges::sort(measured, {},
                      [](const Stage* stage) { return std::pair{stage->order, stage}; });

    std::vector<StageTimes> times;
    for (const Stage* stage : measured) {
        std::vector<double> sums = stage->earlier_frames.latest(frames > 0 ? frames - 1 : 0);
        sums.push_back(stage->sum_us);
        times.push_back({stage->label, stage->track, summarise(std::move(sums)), stage->frame});
    }
    return times;
}

void Timeline::restart() {
    const std::scoped_lock lock{mutex_};
    first_frame_ = ++frame_;
    times_frame_ = true;
    pending_.clear();
    run_.clear();
    latest_ = {};
    hand_overs_ = History{};
    for (Stage& stage : stages_) stage = Stage{stage.label, stage.track, History{}};
}

} // namespace baton
