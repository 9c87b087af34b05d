// One decoder and one encoder for each photo format.
#pragma once

#include <baton/io/photo.hpp>

namespace baton::detail {

/// A photo as its file stores it, before the EXIF orientation is applied.
struct DecodedPhoto {
    Photo photo;
    std::string exif;      ///< Starts with `exif_signature`, if there is any.
    std::string warning{}; ///< The decoder's first.
};

inline constexpr std::string_view exif_signature{"Exif\0\0", 6};
inline constexpr std::string_view cut_short = "it is cut short";

DecodedPhoto decode_png(std::string_view bytes, const Path& path, const PixelSupply& supply);
DecodedPhoto decode_jpeg(std::string_view bytes, const Path& path, const PixelSupply& supply);

/// From 1 to 8, as EXIF numbers them. A missing or damaged tag means upright.
int orientation_in(const std::string& exif);

/// The colour space that an ICC profile is for, such as "RGB " or "GRAY".
std::string_view colour_space_of(std::string_view profile);

/// The channels and the colour profile that a file needs in order to store a photo.
struct OutputLayout {
    bool colour, alpha;
    std::string_view profile; ///< Empty unless its colour space matches `colour`.
};

OutputLayout output_layout(const Photo& photo);

using ByteSink = std::function<void(std::string_view)>;

// `path` is for messages.
/// False if the profile is flawed, and was left out.
bool encode_png(const Path& path, const Photo& photo, const OutputLayout& layout, ByteSink output);
void encode_jpeg(const Path& path, const Photo& photo, const OutputLayout& layout, int quality,
                 const ByteSink& output);

} // namespace baton::detail
