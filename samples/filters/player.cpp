#include "player.hpp"

#include <baton/core/system.hpp>

namespace filters {

Player::Player(const baton::Path& path, baton::Notify notify) : reader_(path, std::move(notify)) {
    std::ignore = reader_.read(shown_); // The reader has already refused a file without frames.
}

bool Player::catch_up(bool loop, bool exact) {
    constexpr double epsilon = 1e-4, max_lag = 1;
    const double period = 1 / format().rate.value(), deadline_us = baton::now_us() + 25e3;
    const auto decoded_in_time = [&] {
        const bool late = clock_ > shown_.time + period;
        const double left = (deadline_us - baton::now_us()) / 1e6;
        return left > 0 && reader_.ready(late ? left : 0);
    };
    bool changed = false;
    while (has_next_ || exact || decoded_in_time()) {
        has_next_ = has_next_ || reader_.read(next_);
        const double end = format().seconds > shown_.time ? format().seconds : shown_.time + period;
        const double due = has_next_ ? next_.time : end;
        if (due == 0 && !exact) clock_ = 0; // The decoder took a while to start again.
        if (clock_ + epsilon < due) break;
        // After a stall, resume from here instead of racing to make up the time.
        clock_ = std::min(clock_, due + max_lag);
        if (has_next_) {
            std::swap(shown_, next_);
            has_next_ = false;
            changed = true;
        } else if (loop) {
            clock_ = std::max(clock_ - due, 0.0);
            reader_.rewind();
        } else {
            break;
        }
    }
    return changed;
}

} // namespace filters
