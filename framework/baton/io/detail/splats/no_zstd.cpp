// Takes the place of zstd.cpp where its library is missing.
#include <baton/io/detail/splats/codecs.hpp>

namespace baton {

void detail::unpack_zstd(std::string_view /*packed*/, std::span<char> /*unpacked*/,
                         const Path& path) {
    throw lacks_splat_library(path, ".spz files of version 4", "libzstd-dev");
}

} // namespace baton
