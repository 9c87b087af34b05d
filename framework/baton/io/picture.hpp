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

/// These go through `read_photo` and `write_photo`, which keep more of a file.
Picture read_png(const Path& path);
void write_png(const Path& path, const Picture& picture);

} // namespace baton
