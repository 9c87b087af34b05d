// Private to io/: one reader and one writer for each format.
#pragma once

#include <baton/io/photo.hpp>

namespace baton::detail {

/// As stored, before it is turned.
struct Decoded {
    Photo photo;
    std::string exif; ///< Starts with `exif_mark`, if there is any.
};

inline constexpr std::string_view exif_mark{"Exif\0\0", 6};
inline constexpr std::string_view cut_short = "it is cut short";

Decoded decode_png(std::string_view bytes, const Path& path);
Decoded decode_jpeg(std::string_view bytes, const Path& path);

/// What a photo needs of a file.
struct Needs {
    bool colour, alpha;
    std::string_view profile; ///< Empty unless it suits.
};

Needs needs_of(const Photo& photo);
/// False if the profile is flawed, and was left out.
bool encode_png(const Path& path, const Photo& photo, const Needs& needs);
void encode_jpeg(const Path& path, const Photo& photo, const Needs& needs, int quality);

} // namespace baton::detail
