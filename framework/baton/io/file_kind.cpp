#include <baton/io/file_kind.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace baton {
namespace {

using namespace std::string_view_literals;

struct Signature {
    Index offset;
    std::string_view bytes, name;
};

/// Only containers that hold their own frames. Left to guess, ffmpeg would also take playlists,
/// which name other files and addresses, and would make a film of any text.
constexpr auto containers = std::to_array<Signature>({
    {4, "ftyp", "mov"},
    {4, "moov", "mov"},
    {4, "mdat", "mov"},
    {0, "\x1a\x45\xdf\xa3", "matroska"},
    {8, "AVI ", "avi"},
    {0, "\0\0\1\xba"sv, "mpeg"},
    {0, "FLV\1", "flv"},
    {0, "OggS", "ogg"},
    {0, "\x30\x26\xb2\x75", "asf"},
    {0, "\x06\x0e\x2b\x34", "mxf"},
    {0, "GIF8", "gif"},
    {0, "YUV4MPEG2", "yuv4mpegpipe"},
});

/// Common picture formats that Baton does not read, so that the error can name them.
constexpr auto other_pictures = std::to_array<Signature>({
    {4, "ftyphei", "a HEIC"},
    {4, "ftypmif1", "a HEIF"},
    {4, "ftypavif", "an AVIF"},
    {8, "WEBP", "a WebP"},
    {0, "II*\0"sv, "a TIFF"},
    {0, "MM\0*"sv, "a TIFF"},
    {0, "BM", "a BMP"},
    {0, "\x76\x2f\x31\x01", "an EXR"},
    {0, "#?R", "a Radiance HDR"},
    {0, "\xff\x0a", "a JPEG XL"},
    {4, "JXL ", "a JPEG XL"},
    {4, "jP  ", "a JPEG 2000"},
    {0, "8BPS", "a Photoshop"},
    {0, "qoif", "a QOI"},
    {0, "DDS ", "a DDS"},
});

} // namespace

detail::FileType detail::type_of_bytes(std::string_view start, const Path& path) {
    const auto has = [&](Index offset, std::string_view bytes) {
        return start.substr(std::min(offset, start.size())).starts_with(bytes);
    };
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    if (start.empty()) throw refuse("it is empty");
    if (has(0, "\x89PNG")) return {FileKind::png};
    if (has(0, "\xff\xd8\xff")) return {FileKind::jpeg};
    const auto other = [&](std::string_view name) {
        return refuse(fmt::format("it is {} picture; convert it to PNG or JPEG first", name));
    };
    for (const auto& [offset, bytes, name] : other_pictures)
        if (has(offset, bytes)) throw other(name);
    if (has(0, "P") && start.find_first_of("1234567Ff") == 1 && start.find_first_of(" \r\n") == 2)
        throw other("a PPM, PGM or other Netpbm");
    for (const auto& [offset, bytes, name] : containers)
        if (has(offset, bytes)) return {FileKind::video, name};
    // An old QuickTime file may start with a small, empty box. These names are also English words,
    // so the first byte of the box's size must be 0 too.
    for (const char* box : {"wide", "free", "skip", "pnot"})
        if (has(0, "\0"sv) && has(4, box)) return {FileKind::video, "mov"};
    // A transport stream's only signature is the sync byte, 'G', that starts each 188-byte packet.
    // Camcorders put four more bytes before each packet.
    for (const Index extra : {0, 4})
        if (has(extra, "G") && has(2 * extra + 188, "G") && has(3 * extra + 376, "G"))
            return {FileKind::video, "mpegts"};
    throw refuse("it is not a PNG, a JPEG or a video of a known kind");
}

detail::FileType detail::type_of_file(const Path& path) {
    return type_of_bytes(read_start(path, 512), path);
}

void detail::check_seekable_video(const Path& path) {
    if (std::error_code unknown; is_other(path, unknown))
        throw Error{Errc::bad_input, "read", path.string(),
                    "a video is read more than once, so it cannot come through a pipe; save it "
                    "to a file first"};
}

void detail::check_size(Index width, Index height, const Path& path) {
    if (std::max(width, height) > longest_side || width * height > most_pixels)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("{}x{} is past the limit of {} megapixels, and {} pixels a side",
                                width, height, most_pixels / 1'000'000, longest_side)};
}

FileKind kind_of_file(const Path& path) {
    return detail::type_of_file(path).kind;
}

std::optional<FileKind> kind_of_name(const Path& path) {
    const std::string ending = lower_case(path.extension().string());
    if (ending == ".png") return FileKind::png;
    if (ending == ".jpg" || ending == ".jpeg") return FileKind::jpeg;
    for (const char* video : {".mp4", ".m4v", ".mov", ".mkv", ".webm"})
        if (ending == video) return FileKind::video;
    return std::nullopt;
}

} // namespace baton
