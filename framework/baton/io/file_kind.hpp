#pragma once

#include <baton/core/files.hpp>

#include <optional>

namespace baton {

enum class FileKind { png, jpeg, video };

/// What a file holds, by its first bytes and whatever its name. Throws `bad_input` for any other
/// kind. It would consume the start of a pipe, so give pipes to `read_photo` directly.
FileKind kind_of_file(const Path& path);

/// What would be written under this name, by its extension.
std::optional<FileKind> kind_of_name(const Path& path);

namespace detail {

/// The most pixels that a photo or a frame may have, and the most along one side.
inline constexpr std::size_t most_pixels = std::size_t{1} << 28, longest_side = 1'000'000;

struct FileType {
    FileKind kind;
    std::string_view demuxer; ///< A video's, as ffmpeg names it.
};

/// Throws as `kind_of_file` does.
FileType type_of_bytes(std::string_view start, const Path& path);
FileType type_of_file(const Path& path);

/// Throws `bad_input` for a pipe.
void check_seekable_video(const Path& path);

/// Throws `bad_input` past the limits.
void check_size(std::size_t width, std::size_t height, const Path& path);

} // namespace detail
} // namespace baton
