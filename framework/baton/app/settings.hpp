// Settings files: one "name = value" on each line, named as the flags are.
#pragma once

#include <baton/core/files.hpp>

#include <map>

namespace baton {

struct Setting {
    std::string value;
    std::string origin; ///< Such as "wave.ini, line 3".
    bool used = false;
    std::string spelling{}; ///< Of its name, in the file.
};

using Settings = std::map<std::string, Setting>;

namespace detail {
/// In lower case, and with hyphens for underscores.
std::string plain_name(std::string_view name);
} // namespace detail

/// Names are in lower case and have hyphens for underscores, unless two would then be the same.
/// Throws `bad_input`, naming the line.
Settings read_settings(const Path& path);
/// Those that are not `used` become comments.
void write_settings(const Path& path, const Settings& settings);

} // namespace baton
