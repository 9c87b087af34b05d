#include <baton/app/detail/serve/flow_control.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace baton::detail {
namespace {

struct LadderStep {
    JpegLevel level;
    double bytes; ///< Roughly, relative to the first.
};

// Quality gives way before size, since small text survives that better.
constexpr auto quality_ladder = std::to_array<LadderStep>({{{90, 2}, 1},
                                                           {{85, 2}, 0.6},
                                                           {{70, 2}, 0.4},
                                                           {{50, 2}, 0.3},
                                                           {{35, 2}, 0.24},
                                                           {{55, 3}, 0.17},
                                                           {{55, 4}, 0.11},
                                                           {{35, 4}, 0.08}});

constexpr int max_pictures_in_flight = 4, max_messages_in_flight = 8;

} // namespace

double FlowControl::ready_at() const {
    constexpr double encoding_us = 4e3;
    const auto pictures = std::ranges::count_if(in_flight_, &InFlight::bytes);
    const bool knows_link = mean_bytes_ > 0;
    if (pictures >= (knows_link ? max_pictures_in_flight : 1) ||
        in_flight_.size() >= max_messages_in_flight)
        return HUGE_VAL;
    return link_free_at_ - encoding_us;
}

bool FlowControl::wants_probe(double now) const {
    return now > probed_at_ + 200e3 && now >= ready_at();
}

bool FlowControl::is_stalled(double now) const {
    return !in_flight_.empty() && now - std::max(in_flight_.front().sent_at, last_ack_) > 1e6;
}

JpegLevel FlowControl::level() const {
    return quality_ladder.at(Index(level_)).level;
}

Uint32 FlowControl::sent(Index bytes, bool at_level, double now) {
    if (bytes == 0) probed_at_ = now;
    reserve_link(
        in_flight_.emplace_back(InFlight{++last_id_, double(bytes), now, at_level ? level_ : -1}));
    return last_id_;
}

void FlowControl::reserve_link(const InFlight& message) {
    // A tenth is left spare, so that any queue drains.
    const double cost = mean_bytes_ > 0 ? 1.1 * message.bytes * mean_cost_ / mean_bytes_ : 0;
    link_free_at_ = std::max(link_free_at_, message.sent_at) + cost;
}

bool FlowControl::acknowledge(Uint32 id, double now) {
    if (in_flight_.empty() || in_flight_.front().id != id) return false;
    const InFlight message = in_flight_.front();
    in_flight_.pop_front();
    if (message.bytes == 0 || round_trips_.empty()) round_trips_.push_back(now - message.sent_at);
    if (round_trips_.size() > 4) round_trips_.pop_front();
    const double round_trip = std::min(std::ranges::min(round_trips_), now - message.sent_at);
    const double started = std::max(message.sent_at + round_trip, std::exchange(last_ack_, now));
    if (message.bytes == 0) return true;

    // One long stall must not hold the rate down for long.
    const double cost = std::min(now - started, 2e6);
    mean_cost_ = std::lerp(mean_cost_, cost, 0.25);
    mean_bytes_ = std::lerp(mean_bytes_, message.bytes, 0.25);
    link_free_at_ = now - round_trip;
    for (const InFlight& later : in_flight_) reserve_link(later);
    if (message.level == level_) adapt(cost);
    return true;
}

void FlowControl::adapt(double cost) {
    cost_at_level_ = std::lerp(cost_at_level_, cost, std::max(1.0 / ++samples_at_level_, 0.2));
    const auto cost_at = [&, from = quality_ladder.at(Index(level_)).bytes](int level) {
        return cost_at_level_ * quality_ladder.at(Index(level)).bytes / from;
    };
    // The margins on either side of the budget keep the level from swinging.
    const double budget = std::clamp(frame_interval, 29e3, 100e3);
    int next = level_;
    if (cost_at_level_ > (samples_at_level_ < 3 ? 2.4 : 1.2) * budget)
        while (Index(next) + 1 < quality_ladder.size() && cost_at(next) > budget) ++next;
    else if (samples_at_level_ >= 6)
        while (next > 0 && cost_at(next - 1) < (next == level_ ? 0.9 : 0.5) * budget) --next;
    if (next != level_) samples_at_level_ = 0;
    level_ = next;
}

} // namespace baton::detail
