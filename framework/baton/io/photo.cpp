#include <baton/io/photo.hpp>

#include <baton/core/error.hpp>
#include <baton/io/detail/photo/codecs.hpp>
#include <baton/io/picture.hpp>
#include <kernels/io/orientation.hpp>

#include <fmt/core.h>
#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>

namespace baton {
namespace {

template <class Pixel> void apply_orientation(std::vector<Pixel>& pixels, Extent& extent, int tag) {
    const detail::Orientation orientation{tag};
    const auto [width, height, depth] = extent;
    if (orientation.transposes()) extent = {height, width};
    std::vector<Pixel> oriented(pixels.size());
    constexpr Index band = 32; // So that a transposed copy stays within the cache.
    for (Index top = 0; top < height; top += band)
        for (Index x = 0; x < width; ++x)
            for (Index y = top; y < std::min(top + band, height); ++y) {
                const IVec2 to = orientation.upright({int(x), int(y)}, {int(width), int(height)});
                oriented[Index(to.y) * extent.width + Index(to.x)] = pixels[y * width + x];
            }
    pixels = std::move(oriented);
}

void check_extent(const Path& path, const Extent& extent, Index count) {
    if (count != extent.width * extent.height || count == 0)
        throw Error{Errc::size_mismatch, "write", path.string(), "pixels and extent differ"};
}

void flip_rows(std::vector<Rgba8>& pixels, Extent extent) {
    apply_orientation(pixels, extent, 4);
}

} // namespace

int detail::orientation_in(const std::string& exif) {
    if (exif.empty()) return 1;
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data{
        exif_data_new_from_data(reinterpret_cast<const Uint8*>(exif.data()), unsigned(exif.size())),
        exif_data_unref};
    // The first directory only: the second is the thumbnail's.
    const ExifEntry* const entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int value = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return value >= 1 && value <= 8 ? value : 1;
}

std::span<const std::byte> Photo::bytes() const {
    return std::visit([](const auto& all) { return std::as_bytes(std::span{all}); }, pixels);
}

Photo read_photo(const Path& path) {
    return read_photo(path, print_notice);
}

Photo read_photo(const Path& path, const Notify& notify, const PixelSupply& supply) {
    const auto decode = [&] {
        const auto check = [&](FileKind kind) {
            if (kind != FileKind::video) return kind;
            detail::check_seekable_video(path);
            throw Error{Errc::bad_input, "read", path.string(), "it is a video, not a picture"};
        };
        // Check the kind first, so that a very large file of another kind is not read in full.
        if (std::error_code unknown; is_regular_file(path, unknown)) check(kind_of_file(path));
        const std::string bytes = read_file(path, 9 * detail::most_pixels);
        return check(detail::type_of_bytes(bytes, path).kind) == FileKind::png
                   ? detail::decode_png(bytes, path, supply)
                   : detail::decode_jpeg(bytes, path, supply);
    };
    detail::DecodedPhoto decoded = decode();
    if (!decoded.warning.empty())
        notify(fmt::format("\"{}\" may be damaged; its decoder says: {}", path.string(),
                           decoded.warning));
    Photo& photo = decoded.photo;
    if (const int tag = detail::orientation_in(decoded.exif); tag != 1)
        std::visit([&](auto& pixels) { apply_orientation(pixels, photo.extent, tag); },
                   photo.pixels);
    return std::move(photo);
}

std::string_view detail::colour_space_of(std::string_view profile) {
    constexpr Index offset = 16;
    return profile.substr(std::min(offset, profile.size()), 4);
}

detail::OutputLayout detail::output_layout(const Photo& photo) {
    const std::string_view profile = photo.tags.profile, space = colour_space_of(profile);
    OutputLayout layout{.colour = !photo.grey || space == "RGB ", .alpha = false};
    std::visit(
        [&](const auto& pixels) {
            layout.alpha = std::ranges::any_of(pixels, [](auto p) { return p.w.bits != p.w.top; });
            layout.colour = layout.colour || std::ranges::any_of(pixels, [](auto p) {
                                return p.x.bits != p.y.bits || p.x.bits != p.z.bits;
                            });
        },
        photo.pixels);
    if (space == (layout.colour ? "RGB " : "GRAY")) layout.profile = profile;
    return layout;
}

void check_photo_name(const Path& path) {
    if (kind_of_name(path).value_or(FileKind::video) == FileKind::video)
        throw Error{Errc::bad_usage, "write", path.string(),
                    "a picture's name ends in .png, .jpg or .jpeg"};
}

namespace {

/// False if a flawed colour profile was left out.
bool encode_into(const detail::ByteSink& output, const Path& path, const Photo& photo,
                 const detail::OutputLayout& layout, FileKind kind, int quality) {
    if (kind == FileKind::png) return detail::encode_png(path, photo, layout, output);
    if (kind != FileKind::jpeg)
        throw Error{Errc::bad_argument, "write", path.string(), "a photo is a PNG or a JPEG"};
    if (quality < 1 || quality > 100)
        throw Error{Errc::bad_argument, "write", path.string(),
                    fmt::format("a quality is from 1 to 100, not {}", quality)};
    detail::encode_jpeg(path, photo, layout, quality, output);
    return true;
}

detail::OutputLayout checked_layout(const Path& path, const Photo& photo) {
    check_extent(path, photo.extent, photo.bytes().size() / (photo.deep() ? 8 : 4));
    return detail::output_layout(photo);
}

bool write_as(const Path& path, const Photo& photo, const detail::OutputLayout& layout,
              FileKind kind, int quality = 0) {
    OutputFile file{path};
    const bool kept_profile = encode_into([&](std::string_view bytes) { file.write(bytes); }, path,
                                          photo, layout, kind, quality);
    file.commit();
    return kept_profile;
}

} // namespace

std::string encode_photo(const Photo& photo, FileKind kind, int quality) {
    std::string file;
    encode_into([&](std::string_view bytes) { file += bytes; }, "photo", photo,
                checked_layout("photo", photo), kind, quality);
    return file;
}

void write_photo(const Path& path, const Photo& photo, const PhotoOptions& options) {
    check_photo_name(path);
    const detail::OutputLayout layout = checked_layout(path, photo);
    const FileKind kind = kind_of_name(path) == FileKind::png ? FileKind::png : FileKind::jpeg;
    if (!write_as(path, photo, layout, kind, options.quality))
        options.notify(
            fmt::format("\"{}\": the colour profile is flawed, so it was dropped", path.string()));
    if (kind == FileKind::png) return;
    const auto say = [&](std::string_view loss) {
        options.notify(fmt::format("\"{}\": {}; save as .png to keep it", path.string(), loss));
    };
    if (layout.alpha) say("a JPEG has no alpha, so transparency was dropped and shows as white");
    if (photo.deep()) say("a JPEG has 8 bits a channel, so the 16-bit depth was dropped");
}

Picture read_picture(const Path& path) {
    Photo photo = read_photo(path);
    const auto narrow = [](const auto& pixels) {
        return std::vector<Rgba8>(pixels.begin(), pixels.end());
    };
    Picture picture{photo.extent, std::visit(narrow, photo.pixels)};
    flip_rows(picture.pixels, picture.extent);
    return picture;
}

void write_png(const Path& path, const Picture& picture) {
    check_extent(path, picture.extent, picture.pixels.size());
    Photo photo{picture.extent, picture.pixels};
    flip_rows(std::get<0>(photo.pixels), photo.extent);
    write_as(path, photo, detail::output_layout(photo), FileKind::png);
}

} // namespace baton
