// Volumes in any format: NIfTI, NRRD or raw.
#pragma once

#include <baton/core/log.hpp>
#include <baton/io/raw_volume.hpp>
#include <baton/kernel/vector.hpp>

#include <array>

namespace baton {

/// Where voxels lie, in the file's own coordinates.
struct VolumePlace {
    DVec3 origin{};                                                ///< The centre of the first.
    std::array<DVec3, 3> steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; ///< To the next in x, y and z.
};

/// Its `low` and `high` are the ends of the range. Values outside that are below 0 or above 1.
struct Volume : RawVolume {
    VolumePlace place{};
    /// The least and the greatest, if the automatic range left any outliers out.
    std::optional<std::array<double, 2>> with_outliers{};
    Path data_file{}; ///< If the voxels are not in the header's own.
};

struct VolumeOptions {
    /// What becomes 0 and 1, in the file's values. Left empty, its least and greatest.
    std::optional<std::array<double, 2>> range{};
    /// Leaves a few voxels out of that, if they would more than double it.
    bool ignores_outliers = true;
    bool inverted = false; ///< `low` becomes 1, and `high` 0.
    /// In place of the file's own, and in the order of its axes.
    std::optional<DVec3> spacing{};
    Notify notify = print_notice;
};

/// Whether its first bytes are those of NIfTI or NRRD, gzipped or not. False for a pipe. Throws
/// `bad_input`, with a way to convert it, for a volume of another known format.
bool has_volume_header(const Path& path);

/// Reads NIfTI or NRRD, and applies its scaling. Where the file names anatomical directions, the
/// voxels are reordered so that y is nearest to up and z to the front. Throws `bad_input`, or
/// `unavailable` if the format's library is not installed.
Volume read_volume(const Path& path, const VolumeOptions& options = {});
/// Reads a raw file, and throws as `read_raw_volume` does.
Volume read_volume(const Path& path, const RawLayout& layout, const VolumeOptions& options);

} // namespace baton
