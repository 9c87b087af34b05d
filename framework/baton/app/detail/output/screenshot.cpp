#include <baton/app/detail/output/screenshot.hpp>

#include <baton/io/file_kind.hpp>

namespace baton::detail {

void check_screenshot_name(const Path& path) {
    if (kind_of_name(path) != FileKind::png)
        throw Error{Errc::bad_usage, "write", path.string(), "a screenshot's name ends in .png"};
}

Picture screenshot_of(const Canvas& canvas) {
    const gl::Texture& texture = canvas.picture().colour();
    Picture picture{texture.shape().extent, std::vector<Rgba8>(texture.shape().extent.count())};
    texture.download({}, picture.pixels.data());
    for (Rgba8& pixel : picture.pixels) pixel.w = 1;
    return picture;
}

void save_screenshot(const Canvas& canvas, const Path& path) {
    check_screenshot_name(path);
    write_png(path, screenshot_of(canvas));
}

} // namespace baton::detail
