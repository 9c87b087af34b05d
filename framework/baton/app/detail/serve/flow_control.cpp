#include <baton/app/detail/serve/flow_control.hpp>

#include <algorithm>
#include <array>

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
                                                           {{35, 4}, 0.08},
                                                           {{35, 6}, 0.04}});

constexpr Index max_in_flight = 4;
// What a picture may take of the link. Past the first, the quality falls to meet the second.
constexpr double slowest_picture_us = 36e3, picture_budget_us = 30e3;

} // namespace

double FlowControl::ready_at() const {
    constexpr double encoding_us = 4e3;
    const bool knows_link = bytes_ > 0;
    return in_flight_.size() >= (knows_link ? max_in_flight : 1) ? HUGE_VAL
                                                                 : link_free_at_ - encoding_us;
}

bool FlowControl::is_stalled(double now) const {
    return !in_flight_.empty() && now - std::max(in_flight_.front().sent_at, last_ack_) > 1e6;
}

JpegLevel FlowControl::level() const {
    return quality_ladder.at(Index(level_)).level;
}

Uint32 FlowControl::sent(Index bytes, bool at_level, double now) {
    in_flight_.push_back({++last_id_, double(bytes), now, at_level ? level_ : -1});
    if (bytes_ > 0) link_free_at_ = std::max(link_free_at_, now) + double(bytes) * spent_ / bytes_;
    return last_id_;
}

bool FlowControl::acknowledge(Uint32 id, double now) {
    if (in_flight_.empty() || in_flight_.front().id != id) return false;
    const InFlight message = in_flight_.front();
    in_flight_.pop_front();
    round_trip_ = std::min(round_trip_, now - message.sent_at);
    const double spent = now - std::max(message.sent_at + round_trip_, last_ack_);
    last_ack_ = now;
    if (message.bytes == 0) return true;

    // Large messages count for more in the rate, and one long stall cannot hold it down for long.
    constexpr double longest_us = 2e6;
    spent_ = std::lerp(spent_, std::min(spent, longest_us), 0.25);
    bytes_ = std::lerp(bytes_, message.bytes, 0.25);
    link_free_at_ = now - round_trip_;
    for (const InFlight& later : in_flight_)
        link_free_at_ = std::max(link_free_at_, later.sent_at) + later.bytes * spent_ / bytes_;
    if (message.level == level_) adapt(spent);
    return true;
}

void FlowControl::adapt(double spent) {
    spent_at_level_ = std::lerp(spent_at_level_, spent, std::max(1.0 / ++samples_, 0.2));
    const auto expected_at = [&, from = quality_ladder.at(Index(level_)).bytes](int level) {
        return spent_at_level_ * quality_ladder.at(Index(level)).bytes / from;
    };
    int next = level_;
    if (spent_at_level_ > (samples_ < 3 ? 2 : 1) * slowest_picture_us)
        while (Index(next) + 1 < quality_ladder.size() && expected_at(next) > picture_budget_us)
            ++next;
    else if (samples_ >= 10 && next > 0 && expected_at(next - 1) < 0.9 * picture_budget_us)
        --next;
    if (next != level_) samples_ = 0;
    level_ = next;
}

} // namespace baton::detail
