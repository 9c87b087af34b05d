// What each format's reader gives, before it is scaled and turned upright.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/io/detail/unzipped.hpp>
#include <baton/io/volume.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace baton::detail {

struct StoredVolume {
    RawLayout layout;
    std::shared_ptr<const void> numbers{};
    double slope = 1, intercept = 0;
    VolumePlace place{};
    /// For anatomy: the signs that take the place's x and y to the patient's right and front.
    std::optional<DVec2> to_patient{};
    Index volumes = 1;           ///< Only the first is used.
    bool has_more_bytes = false; ///< Than its header says.
    Path data_file{};
};

inline void check_volume_extent(const Path& path, const Extent& extent, Errc failure) {
    const auto [least, most] = std::minmax({extent.width, extent.height, extent.depth});
    if (least < 2 || most > 2048 || extent.count() > Index{1} << 30)
        throw Error{failure, "read", path.string(),
                    fmt::format("its extent is {}x{}x{}, and a volume has 2 to 2048 voxels a side "
                                "and at most 1073741824 in all",
                                extent.width, extent.height, extent.depth)};
}

/// For the stored numbers, and a float for each voxel.
inline void check_volume_memory(const Path& path, Index stored_bytes, const Extent& extent) {
    const Index needed = stored_bytes + extent.count() * sizeof(float);
    if (const Index free = available_host_memory(); needed > free)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("it needs {} of memory, and {} is free",
                                format_bytes(double(needed)), format_bytes(double(free)))};
}

inline Error volume_cut_short(const Path& path, Index stated_bytes) {
    return {Errc::bad_input, "read", path.string(),
            fmt::format("it is cut short: its header promises {} bytes of voxels", stated_bytes)};
}

StoredVolume read_stored_raw(const Path& path, const RawLayout& layout);
StoredVolume read_nifti(const Path& path);
StoredVolume read_nrrd(const Path& path);

/// Throws `bad_input` if no number is finite.
Volume decode_volume(const Path& path, const StoredVolume& stored, const VolumeOptions& options);

} // namespace baton::detail
