#include <baton/timing/stage_timer.hpp>

#include <baton/core/system.hpp>
#include <baton/timing/detail/nvtx.hpp>

namespace baton {
namespace {

class HostClock final : public StageClock {
public:
    void stamp(std::size_t slot) override {
        if (slot >= times_.size()) times_.resize(slot + 1);
        times_[slot] = now_us();
    }
    std::optional<Interval> read(std::size_t begin, std::size_t end, bool /*wait*/) override {
        return Interval{times_[begin], times_[end] - times_[begin]};
    }
    void push_label(std::string_view /*label*/) override {}
    void pop_label() override {}

private:
    std::vector<double> times_;
};

} // namespace

std::unique_ptr<StageClock> make_host_clock() {
    return std::make_unique<HostClock>();
}

StageTimer::StageTimer(std::shared_ptr<Timeline> timeline, Track track,
                       std::unique_ptr<StageClock> clock)
    : timeline_(std::move(timeline)), track_(track), clock_(std::move(clock)) {}

std::optional<std::size_t> StageTimer::begin(std::string_view label) {
    // With this many in flight a stage goes untimed, which is better than waiting or growing.
    constexpr std::size_t most_in_flight = 4096;
    const bool wanted = timeline_->times_frame();
    if (wanted && in_flight_.size() == most_in_flight) collect();
    std::optional<std::size_t> slot;
    if (wanted && in_flight_.size() < most_in_flight) {
        if (free_slots_.empty()) {
            free_slots_.push_back(slots_.size());
            slots_.emplace_back();
        }
        slot = free_slots_.back();
        slots_[*slot] = {timeline_->ticket(label, track_), Progress::open};
        clock_->stamp(2 * *slot);
        free_slots_.pop_back();
        in_flight_.push_back(*slot);
    }
    detail::push_nvtx_range(label);
    clock_->push_label(label);
    return slot;
}

void StageTimer::end(std::optional<std::size_t> slot) noexcept {
    detail::pop_nvtx_range();
    try {
        clock_->pop_label();
        if (!slot) return;
        clock_->stamp(2 * *slot + 1);
        slots_[*slot].progress = Progress::ended;
    } catch (const std::exception&) {
        // The device has failed, and its next call will say so.
        if (slot) slots_[*slot].progress = Progress::lost;
    }
}

void StageTimer::record_results(bool wait) {
    for (; !in_flight_.empty(); in_flight_.pop_front()) {
        const std::size_t slot = in_flight_.front();
        if (slots_[slot].progress == Progress::open) return;
        if (slots_[slot].progress == Progress::ended) {
            const std::optional<Interval> interval = clock_->read(2 * slot, 2 * slot + 1, wait);
            if (!interval) return;
            timeline_->record(slots_[slot].ticket, *interval);
        }
        free_slots_.push_back(slot);
    }
}

} // namespace baton
