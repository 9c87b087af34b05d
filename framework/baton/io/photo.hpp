// PNG and JPEG files, with all that is needed to write them out again.
#pragma once

#include <baton/core/log.hpp>
#include <baton/io/file_kind.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

#include <span>
#include <variant>
#include <vector>

namespace baton {

/// What a file says about the meaning of its values. It is carried along, and never applied.
struct ColourTags {
    std::string profile; ///< ICC, for RGB or grey.
    /// A PNG's gAMA, cHRM, sRGB and cICP, each as its name and then its data.
    std::vector<std::string> png_chunks;
};

/// Stored values with straight alpha. Row 0 is the top one, as in files.
struct Photo {
    Extent extent;
    std::variant<std::vector<Rgba8>, std::vector<Rgba16>> pixels;
    ColourTags tags{};
    bool grey = false; ///< It is written as grey if its pixels still are.

    /// Whether it has 16 bits a channel.
    bool deep() const { return pixels.index() == 1; }
    std::span<const std::byte> bytes() const;
};

/// Called once a file's size is known, and before its pixels take any memory. It may wait for some,
/// and may give a vector whose memory is then used again.
using PixelSupply = std::function<std::vector<Rgba8>(const Extent&)>;

/// Reads a PNG or a JPEG, recognised by its content, and applies any EXIF orientation. Throws
/// `bad_input`. Any damage that the decoder can get past is a notice.
Photo read_photo(const Path& path);
Photo read_photo(const Path& path, const Notify& notify, const PixelSupply& supply = {});

struct PhotoOptions {
    int quality = 95;             ///< A JPEG's, from 1 to 100.
    Notify notify = print_notice; ///< Told of anything that the format cannot store.
};

/// A PNG or a JPEG, by the extension; throws `bad_usage` for another. It appears whole or not at
/// all. Alpha is left out if every pixel is opaque.
void write_photo(const Path& path, const Photo& photo, const PhotoOptions& options = {});

/// The bytes of the PNG or JPEG that `write_photo` would write.
std::string encode_photo(const Photo& photo, FileKind kind, int quality = PhotoOptions{}.quality);

/// Throws as `write_photo` would for this name.
void check_photo_name(const Path& path);

} // namespace baton
