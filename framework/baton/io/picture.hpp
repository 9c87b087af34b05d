#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

#include <vector>

namespace baton {

/// An 8-bit picture on the host. Row 0 is the bottom one, as in GL; files are turned to suit.
struct Picture {
    Extent extent;
    std::vector<Rgba8> pixels;
};

/// A PNG or JPEG. `read_photo` keeps more of it.
Picture read_picture(const Path& path);
/// Whatever the name ends in.
void write_png(const Path& path, const Picture& picture);

} // namespace baton
