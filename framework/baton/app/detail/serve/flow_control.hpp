// Paces the pictures to one browser, and picks a quality that its link can carry.
#pragma once

#include <baton/kernel/portable.hpp>

#include <cmath>
#include <compare>
#include <deque>

namespace baton::detail {

struct JpegLevel {
    int quality;
    int halves; ///< The width of one pixel of the JPEG, in half pixels of the frame.

    auto operator<=>(const JpegLevel&) const = default;
};

/// A message goes only once the link should have carried the ones before it, so that none waits in
/// a buffer. Times are in microseconds.
class FlowControl {
public:
    /// When the next message may be started. Infinite while too many are unacknowledged.
    double ready_at() const;
    /// Whether an empty message is due. Its answer gives the round trip, which can change.
    bool wants_probe(double now) const;
    bool is_stalled(double now) const;
    JpegLevel level() const;

    /// Gives the message's id. One that is `at_level` is a JPEG of `level()`.
    Uint32 sent(Index bytes, bool at_level, double now);
    /// False unless it is the oldest message in flight.
    [[nodiscard]] bool acknowledge(Uint32 id, double now);

    /// Between the program's frames. A slow program leaves more time for each picture.
    double frame_interval = 0;

private:
    struct InFlight {
        Uint32 id;
        double bytes, sent_at;
        int level; ///< -1 if it is no JPEG.
    };

    /// Moves `link_free_at_` on by the time that the message should take.
    void reserve_link(const InFlight& message);
    void adapt(double cost);

    std::deque<InFlight> in_flight_;
    Uint32 last_id_ = 0;
    std::deque<double> round_trips_; ///< Of the latest probes.
    double probed_at_ = -HUGE_VAL, last_ack_ = 0, link_free_at_ = 0;
    // A message's cost is the time that it takes of the link and the browser. These are running
    // means.
    double mean_cost_ = 0, mean_bytes_ = 0, cost_at_level_ = 0;
    int level_ = 0, samples_at_level_ = 0;
};

} // namespace baton::detail
