// Private: saves what a canvas shows.
#pragma once

#include <baton/core/files.hpp>
#include <baton/draw/canvas.hpp>

namespace baton::detail {

/// Throws `bad_usage` unless it ends in .png.
void check_screenshot_name(const Path& path);

/// Writes the developed picture as a PNG: opaque, as a window shows it.
void save_screenshot(const Canvas& canvas, const Path& path);

} // namespace baton::detail
