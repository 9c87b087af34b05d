#include <baton/timing/timeline.hpp>

#include <baton/core/system.hpp>

#include <algorithm>

namespace baton {

void Timeline::next_frame() {
    constexpr std::int64_t always_timed = 100;
    constexpr std::int64_t longest_gap = 23; // Prime, so that periodic stages get timed too.
    const double now = now_us();
    const std::scoped_lock lock{mutex_};
    ++frame_;
    times_frame_ = frame_ - first_frame_ <= always_timed || tracing() ||
                   frame_ % longest_gap == 0 || now - timed_at_us_ >= options_.spacing_us;
    if (times_frame_) timed_at_us_ = now;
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
    if (stage->order == 0) stage->order = ++next_order_;
    return {static_cast<std::uint32_t>(stage - stages_.begin()), frame_};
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
}

std::vector<StageTimes> Timeline::stages(std::size_t frames) const {
    const std::scoped_lock lock{mutex_};
    std::vector<const Stage*> measured;
    for (const Stage& stage : stages_)
        if (stage.frame >= 0) measured.push_back(&stage);
    std::ranges::sort(measured, {}, &Stage::order);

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
    for (Stage& stage : stages_) stage = Stage{stage.label, stage.track, History{}};
}

} // namespace baton
