// The 30 sized formats that CUDA and GL can share, as a `PixelFormat` and as GL's enums.
#pragma once

#include <baton/kernel/pixel.hpp>

#include <optional>
#include <string>
#include <vector>

namespace baton::gl {

/// GL's three names for a pixel format, such as GL_RGBA8, GL_RGBA and GL_UNSIGNED_BYTE.
struct Format {
    unsigned sized, layout, type;
};

/// It also takes three channels, for vertices; `sized` is then 0.
Format format_for(PixelFormat format);
/// Nothing for a sized format that is not among the 30.
std::optional<PixelFormat> pixel_format_of(unsigned sized);
std::vector<PixelFormat> all_formats();

/// "rgba8", "rg16f", "r32ui".
std::string to_string(PixelFormat format);

} // namespace baton::gl
