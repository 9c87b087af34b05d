#pragma once

#include <baton/io/video.hpp>

namespace filters {

/// Chooses the frame of a video that is due. Frames that are decoded too late are skipped.
class Player {
public:
    Player(const baton::Path& path, baton::Notify notify);

    const baton::VideoFormat& format() const { return reader_.format(); }
    const baton::VideoFrame& frame() const { return shown_; }

    void advance(double seconds) { clock_ += seconds; }
    /// Reads up to the frame that is due, and returns true if `frame` has changed. Unless `exact`,
    /// it waits only briefly for the decoder.
    bool catch_up(bool loop, bool exact);

private:
    baton::VideoReader reader_;
    baton::VideoFrame shown_, next_;
    bool has_next_ = false;
    double clock_ = 0;
};

} // namespace filters
