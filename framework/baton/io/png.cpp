#include <baton/io/picture.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <png.h>

namespace baton {
namespace {

/// A negative stride makes libpng go from the last row to the first.
png_int_32 bottom_up(const png_image& image) {
    return -png_int_32(PNG_IMAGE_ROW_STRIDE(image));
}

} // namespace

Picture read_png(const Path& path) {
    constexpr Index most_pixels = Index{1} << 28;
    const std::string bytes = read_file(path, 8 * most_pixels);
    png_image image{.version = PNG_IMAGE_VERSION};
    const auto refuse = [&](std::string_view cause) {
        png_image_free(&image);
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    if (bytes.empty()) throw refuse("it is empty");
    if (!png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()))
        throw refuse(image.message);
    Picture picture{{image.width, image.height}};
    if (picture.extent.count() > most_pixels)
        throw refuse(to_string(picture.extent) + " is past the limit of 268 megapixels");
    picture.pixels.resize(picture.extent.count());
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(&image, nullptr, picture.pixels.data(), bottom_up(image), nullptr))
        throw refuse(image.message);
    return picture;
}

void write_png(const Path& path, const Picture& picture) {
    if (picture.pixels.size() != picture.extent.count())
        throw Error{Errc::size_mismatch, "write", path.string(), "pixels and extent differ"};
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = png_uint_32(picture.extent.width),
                    .height = png_uint_32(picture.extent.height),
                    .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(),
                                   bottom_up(image), nullptr))
        throw Error{Errc::io_failed, "write", path.string(), image.message};
    write_file(path, {bytes.data(), size});
}

} // namespace baton
