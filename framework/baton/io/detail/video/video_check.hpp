// Detects a truncated video from its container's structure, in cases where ffmpeg reports nothing.
#pragma once

#include <baton/core/files.hpp>

#include <iosfwd>

namespace baton::detail {

/// Throws `bad_input` if the file ends inside one of its parts, lacks an end marker that its format
/// requires, or has a header past the size limits. Other faults are left to ffmpeg. `path` names it
/// in errors.
void check_container(std::istream& file, std::string_view demuxer, const Path& path);

} // namespace baton::detail
