// What the optional libraries do. Each throws `bad_input`, or `unavailable` without its library.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/kernel/extent.hpp>

#include <functional>
#include <span>

namespace baton::detail {

/// The data must fill `unpacked` exactly.
void unpack_zstd(std::string_view packed, std::span<char> unpacked, const Path& path);

/// Refuses a lossy image, whose bytes are not those that were saved.
Extent lossless_webp_extent(std::string_view bytes, const Path& path);
/// RGBA, from the top row down, and not premultiplied.
std::string decode_lossless_webp(std::string_view bytes, const Path& path);

/// Gives the bytes of a file in some folder, and refuses one of more than `most_bytes`.
using FolderReader = std::function<std::string(const std::string& name, Index most_bytes)>;

/// The one folder of a zip that has a file called `landmark`.
FolderReader open_zipped_folder(const Path& path, std::string_view landmark);

inline Error lacks_splat_library(const Path& path, std::string_view files,
                                 std::string_view package) {
    return {Errc::unavailable, "read", path.string(),
            std::string{files} + " need the package " + std::string{package} +
                "; install it, and build Baton and this program again"};
}

} // namespace baton::detail
