// Reads a play file and its headers, and works out which names to supply to them.
#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/portable.hpp>

#include <map>
#include <optional>

namespace baton::tools {

/// The size limit for a play file, and for each watched header that it includes.
inline constexpr Index max_play_bytes = 1 << 20;

/// Throws `bad_input` unless this is a regular file within `max_play_bytes`.
std::string read_play_file(const Path& file);

/// The text of each file; nothing for one that cannot be read.
using PlaySources = std::map<Path, std::optional<std::string>>;

/// The file, and the headers that it includes in quotes.
PlaySources read_play_sources(const Path& file);

/// Code that makes visible those of GLSL's functions that the sources call and do not declare. A
/// using-directive for them all would make a file's own `step` ambiguous.
std::string glsl_declarations(const PlaySources& sources);

/// Code that undefines those macros of <math.h>, such as `M_PI`, that the sources define
/// themselves.
std::string math_undefs(const PlaySources& sources);

} // namespace baton::tools
