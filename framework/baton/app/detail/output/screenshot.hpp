// Saves what a canvas shows.
#pragma once

#include <baton/core/files.hpp>
#include <baton/draw/canvas.hpp>

namespace baton::detail {

/// Throws `bad_usage` unless the name ends in .png.
void check_screenshot_name(const Path& path);

/// Writes the tone-mapped picture as a PNG. It is made opaque, as a window shows it.
void save_screenshot(const Canvas& canvas, const Path& path);

} // namespace baton::detail
