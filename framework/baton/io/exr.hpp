// OpenEXR files. Without that library, both functions throw `unavailable`.
#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/extent.hpp>

#include <vector>

namespace baton {

/// Linear RGBA on the host. Row 0 is the bottom one, as in `Picture` and GL, so rows are flipped on
/// reading and writing. Values are never converted; by EXR's convention, alpha is premultiplied.
struct FloatPicture {
    Extent extent;
    std::vector<Vec4> pixels;
};

/// Reads a grey, RGB or RGBA file. Alpha is 1 if it has none. Throws `bad_input`.
FloatPicture read_exr(const Path& path);

/// As 32-bit RGBA, compressed without loss. The file appears whole or not at all.
void write_exr(const Path& path, const FloatPicture& picture);

} // namespace baton
