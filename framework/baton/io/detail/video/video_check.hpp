// Private to io/: what a container's own structure shows, where ffmpeg would say nothing.
#pragma once

#include <baton/core/files.hpp>

#include <iosfwd>

namespace baton::detail {

/// Throws `bad_input` if the file ends inside one of its parts, lacks an end that it promises, or
/// has a header past the limits. Other faults are left to ffmpeg. `path` names it in errors.
void check_container(std::istream& file, std::string_view demuxer, const Path& path);

} // namespace baton::detail
