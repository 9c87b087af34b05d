#include <baton/io/raw_volume.hpp>

#include <baton/core/error.hpp>
#include <baton/core/names.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace baton {
namespace {

template <class T> void decode(std::string_view bytes, bool swapped, RawVolume& volume) {
    const auto number = [&](Index i) {
        std::array<char, sizeof(T)> stored{};
        std::memcpy(stored.data(), bytes.data() + i * sizeof(T), sizeof(T));
        if (swapped) std::ranges::reverse(stored);
        return double(std::bit_cast<T>(stored));
    };
    const Index count = volume.extent.count();
    double low = std::numeric_limits<double>::infinity(), high = -low;
    for (Index i = 0; i < count; ++i) {
        if (const double value = number(i); std::isfinite(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        } else {
            ++volume.not_finite;
        }
    }
    volume.low = low;
    volume.high = high;
    volume.values.resize(count);
    const double half_range = high / 2 - low / 2; // The full range could overflow.
    for (Index i = 0; i < count; ++i)
        if (const double value = number(i); std::isfinite(value))
            volume.values[i] =
                half_range > 0 ? float((value / 2 - low / 2) / half_range) : float(value != 0);
}

struct VoxelType {
    std::string_view name;
    Index bytes;
    void (*decode)(std::string_view, bool, RawVolume&);
};

template <class T> constexpr VoxelType type_of(std::string_view name) {
    return {name, sizeof(T), decode<T>};
}

constexpr std::array types{type_of<Uint8>("uint8"),   type_of<Int8>("int8"),
                           type_of<Uint16>("uint16"), type_of<Int16>("int16"),
                           type_of<Uint32>("uint32"), type_of<Int32>("int32"),
                           type_of<float>("float32"), type_of<double>("float64")};

const VoxelType* find_type(std::string_view name) {
    const auto* found = std::ranges::find(types, name, &VoxelType::name);
    return found == types.end() ? nullptr : found;
}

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

void check_extent(const Path& path, const Extent& extent) {
    const auto [least, most] = std::minmax({extent.width, extent.height, extent.depth});
    if (least < 2 || most > 2048 || extent.count() > Index{1} << 30)
        throw Error{Errc::bad_usage, "read", path.string(),
                    fmt::format("its extent is {}x{}x{}, and a volume has 2 to 2048 voxels a side "
                                "and at most 1073741824 in all",
                                extent.width, extent.height, extent.depth)};
}

void check_size(const Path& path, Index size, const Extent& extent, const VoxelType& type) {
    const Index needed = extent.count() * type.bytes;
    if (size == needed) return;
    std::string cause = fmt::format("it has {} bytes, but {} voxels of {} take {}", size,
                                    to_string(extent), type.name, needed);
    for (const Index bytes : {1, 2, 4, 8})
        if (size == extent.count() * bytes)
            cause += fmt::format("; a type of {} bits would fit", 8 * bytes);
    throw Error{Errc::bad_input, "read", path.string(), cause};
}

} // namespace

std::vector<std::string> voxel_types() {
    return names_of(types);
}

std::optional<Extent> extent_in_name(const Path& path) {
    for (const std::string& word : words_in_name(path)) {
        int rank = 0;
        if (const auto extent = parse_extent(word, &rank); extent && rank == 3) return extent;
    }
    return std::nullopt;
}

std::optional<std::string> voxel_type_in_name(const Path& path) {
    for (const std::string& word : words_in_name(path))
        if (find_type(word)) return word;
    return std::nullopt;
}

RawVolume read_raw_volume(const Path& path, const RawLayout& layout) {
    const VoxelType* type = find_type(layout.type);
    if (!type)
        throw Error{Errc::bad_usage, "read", path.string(),
                    fmt::format("\"{}\" is not a type of voxel", layout.type)};
    check_extent(path, layout.extent);
    std::error_code unknown;
    if (const Index size = std::filesystem::file_size(path, unknown); !unknown)
        check_size(path, size, layout.extent, *type);

    const Index count = layout.extent.count(), peak_memory = count * (type->bytes + sizeof(float));
    if (const Index free = available_host_memory(); peak_memory > free)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("it needs {} of memory, and {} is free",
                                format_bytes(double(peak_memory)), format_bytes(double(free)))};
    const Index needed = count * type->bytes;
    const std::string bytes = read_start(path, needed + 1); // A pipe may never end.
    if (bytes.size() > needed)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("it has more than the {} bytes that {} voxels of {} take", needed,
                                to_string(layout.extent), type->name)};
    check_size(path, bytes.size(), layout.extent, *type); // A pipe's size is known only now.

    RawVolume volume{.extent = layout.extent};
    type->decode(bytes, layout.big_endian != (std::endian::native == std::endian::big), volume);
    if (volume.not_finite == count)
        throw Error{Errc::bad_input, "read", path.string(), "none of its numbers is finite"};
    return volume;
}

} // namespace baton
