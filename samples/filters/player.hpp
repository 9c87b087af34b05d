#pragma once

#include <baton/io/video.hpp>

namespace filters {

/// Says which frame of a video is due. Frames that come too late to be shown are passed over.
class Player {
public:
    Player(const baton::Path& path, baton::Notify notify);

    const baton::VideoFormat& format() const { return reader_.format(); }
    const baton::VideoFrame& frame() const { return shown_; }

    void pass(double seconds) { clock_ += seconds; }
    /// True if `frame` has changed. Unless `exact`, it waits only a moment for the decoder.
    bool catch_up(bool loop, bool exact);

private:
    baton::VideoReader reader_;
    baton::VideoFrame shown_, coming_;
    bool has_coming_ = false;
    double clock_ = 0;
};

} // namespace filters
