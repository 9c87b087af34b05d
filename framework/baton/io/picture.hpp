#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

#include <vector>

namespace baton {

/// An 8-bit picture on the host. Row 0 is the bottom one, as in GL, so rows are flipped on reading
/// and writing.
struct Picture {
    Extent extent;
    std::vector<Rgba8> pixels;
};

/// Reads a PNG or JPEG. `read_photo` also keeps 16-bit depth and colour tags.
Picture read_picture(const Path& path);
/// Writes a PNG, whatever the extension.
void write_png(const Path& path, const Picture& picture);

} // namespace baton
