#include <baton/io/raw_volume.hpp>

#include <baton/io/detail/volume/stored.hpp>

namespace baton {
namespace {

std::vector<std::string> words_in_name(const Path& path) {
    std::vector<std::string> words(1);
    for (const char letter : lower_case(path.filename().string())) {
        if (std::string_view{"_-. "}.find(letter) == std::string_view::npos)
            words.back() += letter;
        else
            words.emplace_back();
    }
    return words;
}

void check_raw_size(const Path& path, Index size, const RawLayout& layout) {
    const Extent& extent = layout.extent;
    const Index needed = extent.count() * detail::voxel_bytes(layout.type);
    if (size == needed) return;
    std::string cause = fmt::format("it has {} bytes, but {} voxels of {} take {}", size,
                                    to_string(extent), layout.type, needed);
    for (const Index bytes : {1, 2, 4, 8})
        if (size == extent.count() * bytes)
            cause += fmt::format("; a type of {} bits would fit", 8 * bytes);
    throw Error{Errc::bad_input, "read", path.string(), cause};
}

} // namespace

std::optional<Extent> extent_in_name(const Path& path) {
    for (const std::string& word : words_in_name(path)) {
        int rank = 0;
        if (const auto extent = parse_extent(word, &rank); extent && rank == 3) return extent;
    }
    return std::nullopt;
}

std::optional<std::string> voxel_type_in_name(const Path& path) {
    for (const std::string& word : words_in_name(path))
        if (detail::voxel_bytes(word) > 0) return word;
    return std::nullopt;
}

detail::StoredVolume detail::read_stored_raw(const Path& path, const RawLayout& layout) {
    const Index needed = layout.extent.count() * voxel_bytes(layout.type);
    if (voxel_bytes(layout.type) == 0)
        throw Error{Errc::bad_usage, "read", path.string(),
                    fmt::format("\"{}\" is not a type of voxel", layout.type)};
    check_volume_extent(path, layout.extent, Errc::bad_usage);
    std::error_code unknown;
    if (const Index size = std::filesystem::file_size(path, unknown); !unknown)
        check_raw_size(path, size, layout);
    check_volume_memory(path, needed, layout.extent);

    // A pipe may never end.
    const auto bytes = std::make_shared<std::string>(read_start(path, needed + 1));
    if (bytes->size() > needed)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("it has more than the {} bytes that {} voxels of {} take", needed,
                                to_string(layout.extent), layout.type)};
    check_raw_size(path, bytes->size(), layout); // A pipe's size is known only now.
    return {layout, {bytes, bytes->data()}};
}

RawVolume read_raw_volume(const Path& path, const RawLayout& layout) {
    return detail::decode_volume(path, detail::read_stored_raw(path, layout),
                                 {.ignores_outliers = false});
}

} // namespace baton
