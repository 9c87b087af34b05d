#include "player.hpp"

#include <baton/core/system.hpp>

namespace filters {

Player::Player(const baton::Path& path, baton::Notify notify) : reader_(path, std::move(notify)) {
    std::ignore = reader_.read(shown_); // A file without frames has been refused.
}

bool Player::catch_up(bool loop, bool exact) {
    constexpr double slack = 1e-4, most_lag = 1;
    const double period = 1 / format().rate.value(), deadline_us = baton::now_us() + 25e3;
    const auto arrives = [&] {
        const bool late = clock_ > shown_.time + period;
        const double left = (deadline_us - baton::now_us()) / 1e6;
        return left > 0 && reader_.ready(late ? left : 0);
    };
    bool changed = false;
    while (has_coming_ || exact || arrives()) {
        has_coming_ = has_coming_ || reader_.read(coming_);
        const double end = format().seconds > shown_.time ? format().seconds : shown_.time + period;
        const double due = has_coming_ ? coming_.time : end;
        if (due == 0 && !exact) clock_ = 0; // The decoder took a while to start again.
        if (clock_ + slack < due) break;
        // After a stall it goes on from there, and does not race to make up the time.
        clock_ = std::min(clock_, due + most_lag);
        if (has_coming_) {
            std::swap(shown_, coming_);
            has_coming_ = false;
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
