#include <baton/io/detail/splats/codecs.hpp>

#include <fmt/core.h>
#include <zstd.h>

namespace baton {

void detail::unpack_zstd(std::string_view packed, std::span<char> unpacked, const Path& path) {
    const Index size =
        ZSTD_decompress(unpacked.data(), unpacked.size(), packed.data(), packed.size());
    if (size != unpacked.size())
        throw Error{
            Errc::bad_input, "read", path.string(),
            fmt::format("a zstd stream does not unpack to the {} bytes that are declared: {}",
                        unpacked.size(),
                        ZSTD_isError(size) ? ZSTD_getErrorName(size) : "it has fewer")};
}

} // namespace baton
