// The flags by which a sample takes a user's raw volume.
#pragma once

#include <baton/io/raw_volume.hpp>

namespace baton {

class Setup;

struct VolumeInput : RawVolume {
    Vec3 spacing{1, 1, 1}; ///< From one voxel to the next, in the user's units.
    Path path;

    /// Its half extents, scaled so that the longest side runs from -1 to 1.
    Vec3 half_size() const;
};

/// Declares `--input`, `--extent`, `--type`, `--big-endian` and `--spacing`, and reads the volume
/// that they name, if any.
std::optional<VolumeInput> volume_input(Setup& setup);

} // namespace baton
