// Volumes that are stored as bare numbers: x runs fastest, then y, then z.
#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/extent.hpp>

#include <optional>
#include <vector>

namespace baton {

/// What is needed to read a raw file, which has no header.
struct RawLayout {
    Extent extent;              ///< From 2 to 2048 a side, and at most 2^30 voxels.
    std::string type = "uint8"; ///< One of `voxel_types()`.
    bool big_endian = false;
};

struct RawVolume {
    Extent extent;
    /// From 0 at `low` to 1 at `high`. If those are equal: 1, or 0 for a file of zeros.
    std::vector<float> values;
    double low = 0, high = 0; ///< The least and greatest finite numbers in the file.
    Index not_finite = 0;     ///< How many voxels were infinite or not a number. They became 0.
};

/// "uint8", "int16", "float32" and so on.
std::vector<std::string> voxel_types();
namespace detail {
/// 0 for a name that is no type.
Index voxel_bytes(std::string_view type);
} // namespace detail

// The extent and the type in a file name such as "skull_256x256x113_uint16.raw".
std::optional<Extent> extent_in_name(const Path& path);
std::optional<std::string> voxel_type_in_name(const Path& path);

/// Reads a file or pipe. Throws `bad_usage` for an invalid layout, and `bad_input` for a file that
/// cannot be read or whose size does not match the layout.
RawVolume read_raw_volume(const Path& path, const RawLayout& layout);

} // namespace baton
