#include <baton/io/detail/photo/codecs.hpp>

#include <baton/core/error.hpp>

#include <png.h>

#include <bit>
#include <cstring>

namespace baton::detail {
namespace {

constexpr bool swap_bytes = std::endian::native == std::endian::little;

/// libpng's state for one file. Its failures become exceptions.
class Png {
public:
    Png(const Path& path, bool writing) : path_(path), writing_(writing) {
        const auto create = writing ? png_create_write_struct : png_create_read_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, fail, warn);
        info = png_create_info_struct(png);
        if (!info) throw std::bad_alloc{};
        // A flaw in a profile or a comment is no reason to lose the pixels.
        png_set_benign_errors(png, 1);
        png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
        // Lift libpng's limits on size, since `check_size` gives a clearer message.
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // As unknown chunks, these pass through untouched.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS,
                                    reinterpret_cast<png_const_bytep>("gAMA\0cHRM\0sRGB\0cICP"), 4);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER,
                                    reinterpret_cast<png_const_bytep>("zTXt\0iTXt"), 2);
    }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;
    ~Png() {
        if (writing_)
            png_destroy_write_struct(&png, &info);
        else
            png_destroy_read_struct(&png, &info, nullptr);
    }

    png_structp png = nullptr;
    png_infop info = nullptr;
    std::string warning;

private:
    static void warn(png_structp warned, const char* text) {
        Png& self = *static_cast<Png*>(png_get_error_ptr(warned));
        // Damage to the pixels matters more than a flaw in another chunk.
        if (self.warning.empty() || std::string_view{text}.starts_with("IDAT")) self.warning = text;
    }

    [[noreturn]] static void fail(png_structp failed, const char* cause) {
        const Png& self = *static_cast<Png*>(png_get_error_ptr(failed));
        if (self.writing_) throw Error{Errc::io_failed, "write", self.path_.string(), cause};
        throw Error{Errc::bad_input, "read", self.path_.string(), cause};
    }

    const Path& path_;
    bool writing_;
};

/// Checked before writing, since newer versions of libpng fail the whole file if the length of its
/// profile is wrong.
bool has_valid_length(std::string_view profile) {
    constexpr Index header_bytes = 132, version_offset = 8;
    return profile.size() >= header_bytes &&
           png_get_uint_32(reinterpret_cast<png_const_bytep>(profile.data())) == profile.size() &&
           (Uint8(profile[version_offset]) < 4 || profile.size() % 4 == 0);
}

void take_bytes(png_structp png, png_bytep to, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, std::string{cut_short}.c_str());
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
}

std::string text_of(const png_byte* bytes, Index count) {
    return {reinterpret_cast<const char*>(bytes), count};
}

ColourTags tags_of(const Png& file) {
    ColourTags tags;
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    if (int method = 0; png_get_iCCP(file.png, file.info, &name, &method, &profile, &size))
        tags.profile = text_of(profile, size);
    png_unknown_chunkp chunks = nullptr;
    const int count = png_get_unknown_chunks(file.png, file.info, &chunks);
    for (const png_unknown_chunk& chunk : std::span{chunks, Index(count)})
        tags.png_chunks.push_back(text_of(chunk.name, 4) + text_of(chunk.data, chunk.size));
    return tags;
}

template <class Pixel> std::vector<Pixel> read_rows(const Png& file, Extent extent, int passes) {
    // Grown row by row, so that memory is touched only as far as the data proves good.
    std::vector<Pixel> pixels;
    pixels.reserve(extent.count());
    for (int pass = 0; pass < passes; ++pass)
        for (Index start = 0; start < extent.count(); start += extent.width) {
            if (pass == 0) pixels.resize(start + extent.width);
            png_read_row(file.png, reinterpret_cast<png_bytep>(&pixels[start]), nullptr);
        }
    return pixels;
}

template <class Pixel>
void write_rows(const Png& file, const std::vector<Pixel>& pixels, Index width,
                const OutputLayout& layout) {
    std::vector<decltype(Pixel::x)> row(4 * width);
    for (Index start = 0; start < pixels.size(); start += width) {
        auto next = row.begin();
        for (const Pixel& pixel : std::span{pixels}.subspan(start, width)) {
            *next++ = pixel.x;
            if (layout.colour) *next++ = pixel.y, *next++ = pixel.z;
            if (layout.alpha) *next++ = pixel.w;
        }
        png_write_row(file.png, reinterpret_cast<png_bytep>(row.data()));
    }
}

} // namespace

DecodedPhoto decode_png(std::string_view bytes, const Path& path, const PixelSupply& supply) {
    Png file{path, false};
    png_struct* const png = file.png;
    png_set_read_fn(png, &bytes, take_bytes);
    png_read_info(png, file.info);

    const Extent extent{png_get_image_width(png, file.info), png_get_image_height(png, file.info)};
    check_size(extent.width, extent.height, path);
    constexpr Index best_deflate_ratio = 1032;
    if (bytes.rfind("IEND") == std::string_view::npos ||
        png_get_rowbytes(png, file.info) * extent.height > best_deflate_ratio * bytes.size())
        throw Error{Errc::bad_input, "read", path.string(), cut_short};

    if (supply) supply(extent);

    DecodedPhoto decoded{
        {.extent = extent,
         .tags = tags_of(file),
         .grey = (png_get_color_type(png, file.info) & PNG_COLOR_MASK_COLOR) == 0}};
    const bool is_16_bit = png_get_bit_depth(png, file.info) == 16;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (swap_bytes) png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, file.info);
    if (is_16_bit)
        decoded.photo.pixels = read_rows<Rgba16>(file, extent, passes);
    else
        decoded.photo.pixels = read_rows<Rgba8>(file, extent, passes);
    png_read_end(png, file.info);
    decoded.warning = file.warning;

    png_bytep exif = nullptr;
    if (png_uint_32 size = 0; png_get_eXIf_1(png, file.info, &size, &exif))
        decoded.exif = std::string{exif_signature} + text_of(exif, size);
    return decoded;
}

bool encode_png(const Path& path, const Photo& photo, const OutputLayout& layout, ByteSink output) {
    Png file{path, true};
    png_struct* const png = file.png;
    const auto put_bytes = [](png_structp from, png_bytep bytes, std::size_t count) {
        (*static_cast<ByteSink*>(png_get_io_ptr(from)))({reinterpret_cast<char*>(bytes), count});
    };
    png_set_write_fn(png, &output, put_bytes, [](png_structp) {});
    png_set_IHDR(png, file.info, png_uint_32(photo.extent.width), png_uint_32(photo.extent.height),
                 photo.deep() ? 16 : 8,
                 (layout.colour ? PNG_COLOR_MASK_COLOR : 0) |
                     (layout.alpha ? PNG_COLOR_MASK_ALPHA : 0),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (has_valid_length(layout.profile))
        png_set_iCCP(png, file.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                     reinterpret_cast<png_const_bytep>(layout.profile.data()),
                     png_uint_32(layout.profile.size()));
    png_set_compression_level(png, 4); // On photos, higher levels cost much time for little.

    png_write_info(png, file.info);
    for (const std::string& chunk : photo.tags.png_chunks) {
        const auto* const name = reinterpret_cast<png_const_bytep>(chunk.data());
        if (chunk.size() > 4) png_write_chunk(png, name, name + 4, chunk.size() - 4);
    }
    if (swap_bytes) png_set_swap(png);
    std::visit([&](const auto& pixels) { write_rows(file, pixels, photo.extent.width, layout); },
               photo.pixels);
    png_write_end(png, nullptr);
    return layout.profile.empty() || png_get_valid(png, file.info, PNG_INFO_iCCP) != 0;
}

} // namespace baton::detail
