// Private to io/: raw frames on their way to ffmpeg. NUT is the simplest container that tells it
// both each frame's time and the usual rate, which Matroska and WebM files must state.
#pragma once

#include <baton/io/video.hpp>

namespace baton::detail {

/// What comes before the first frame.
std::string nut_heading(const VideoFormat& format, Uint64 ticks_a_second);
/// What comes before each frame's pixels.
std::string nut_frame_heading(Uint64 ticks, Index frame_bytes);

} // namespace baton::detail
