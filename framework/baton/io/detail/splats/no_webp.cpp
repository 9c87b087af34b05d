// Takes the place of webp.cpp where its library is missing.
#include <baton/io/detail/splats/codecs.hpp>

namespace baton {

Extent detail::lossless_webp_extent(std::string_view /*bytes*/, const Path& path) {
    throw lacks_splat_library(path, "SOG files", "libwebp-dev");
}

std::string detail::decode_lossless_webp(std::string_view /*bytes*/, const Path& path) {
    throw lacks_splat_library(path, "SOG files", "libwebp-dev");
}

} // namespace baton
