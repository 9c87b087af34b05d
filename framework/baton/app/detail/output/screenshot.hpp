// Saves what a canvas shows.
#pragma once

#include <baton/core/files.hpp>
#include <baton/draw/canvas.hpp>
#include <baton/io/picture.hpp>

namespace baton::detail {

/// Throws `bad_usage` unless the name ends in .png.
void check_screenshot_name(const Path& path);

/// The tone-mapped picture. It is made opaque, as a window shows it.
Picture screenshot_of(const Canvas& canvas);
/// Writes that as a PNG.
void save_screenshot(const Canvas& canvas, const Path& path);

} // namespace baton::detail
