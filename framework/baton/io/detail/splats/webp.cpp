#include <baton/io/detail/splats/codecs.hpp>

#include <webp/decode.h>

namespace baton {

Extent detail::lossless_webp_extent(std::string_view bytes, const Path& path) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(reinterpret_cast<const Uint8*>(bytes.data()), bytes.size(), &features) !=
        VP8_STATUS_OK)
        throw Error{Errc::bad_input, "read", path.string(), "it is not a WebP image"};
    if (constexpr int lossless = 2; features.format != lossless)
        throw Error{Errc::bad_input, "read", path.string(),
                    "it is a lossy or animated WebP, and those of a SOG are lossless"};
    return {Index(features.width), Index(features.height)};
}

std::string detail::decode_lossless_webp(std::string_view bytes, const Path& path) {
    const Extent extent = lossless_webp_extent(bytes, path);
    std::string pixels(4 * extent.count(), '\0');
    if (!WebPDecodeRGBAInto(reinterpret_cast<const Uint8*>(bytes.data()), bytes.size(),
                            reinterpret_cast<Uint8*>(pixels.data()), pixels.size(),
                            int(4 * extent.width)))
        throw Error{Errc::bad_input, "read", path.string(), "it is damaged or cut short"};
    return pixels;
}

} // namespace baton
