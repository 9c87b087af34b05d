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
    bool is_stalled(double now) const;
    JpegLevel level() const;

    /// Gives the message's id. One that is `at_level` is a JPEG of `level()`.
    Uint32 sent(Index bytes, bool at_level, double now);
    /// False unless it is the oldest message in flight.
    [[nodiscard]] bool acknowledge(Uint32 id, double now);

private:
    struct InFlight {
        Uint32 id;
        double bytes, sent_at;
        int level; ///< -1 if it is no JPEG.
    };

    void adapt(double spent);

    std::deque<InFlight> in_flight_;
    Uint32 last_id_ = 0;
    double round_trip_ = HUGE_VAL, last_ack_ = 0, link_free_at_ = 0;
    // Running means: what a message takes of the link and the browser, and its size.
    double spent_ = 0, bytes_ = 0;
    int level_ = 0, samples_ = 0;
    double spent_at_level_ = 0;
};

} // namespace baton::detail
