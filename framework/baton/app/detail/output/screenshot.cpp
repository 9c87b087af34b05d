#include <baton/app/detail/output/screenshot.hpp>

#include <baton/io/file_kind.hpp>
#include <baton/io/picture.hpp>

namespace baton::detail {

void check_screenshot_name(const Path& path) {
    if (kind_of_name(path) != FileKind::png)
        throw Error{Errc::bad_usage, "write", path.string(), "a screenshot's name ends in .png"};
}

void save_screenshot(const Canvas& canvas, const Path& path) {
    check_screenshot_name(path);
    const gl::Texture& texture = canvas.picture().colour();
    Picture picture{texture.shape().extent, std::vector<Rgba8>(texture.shape().extent.count())};
    texture.download({}, picture.pixels.data());
    for (Rgba8& pixel : picture.pixels) pixel.w = 1;
    write_png(path, picture);
}

} // namespace baton::detail
