// Wraps raw frames in the NUT container, for ffmpeg to read. It is the simplest that carries both
// each frame's time and the usual rate, which Matroska and WebM files must state.
#pragma once

#include <baton/io/video.hpp>

namespace baton::detail {

/// What comes before the first frame.
std::string nut_header(const VideoFormat& format, Uint64 ticks_per_second);
/// What comes before each frame's pixels.
std::string nut_frame_header(Uint64 ticks, Index frame_bytes);

} // namespace baton::detail
