// Settings files: one "name = value" on each line, named as the flags are.
#pragma once

#include <baton/core/files.hpp>

#include <map>

namespace baton {

struct Setting {
    std::string value;
    std::string origin; ///< Such as "wave.ini, line 3".
    bool used = false;
};

using Settings = std::map<std::string, Setting>;

/// Throws `bad_input`, naming the line.
Settings read_settings(const Path& path);
/// Those that are not `used` become comments.
void write_settings(const Path& path, const Settings& settings);

} // namespace baton
