// The flags by which a sample takes a user's volume.
#pragma once

#include <baton/io/volume.hpp>

namespace baton {

class Setup;

struct VolumeInput : RawVolume {
    Vec3 spacing{1, 1, 1}; ///< From one voxel to the next, in the user's units.
    Path path;
    VolumePlace place{};
    bool is_inverted = false;

    /// Its half extents, scaled so that the longest side runs from -1 to 1.
    Vec3 half_size() const;
};

/// Declares `--input`, `--extent`, `--type`, `--big-endian` and `--spacing`, and reads the volume
/// that they name, if any.
std::optional<VolumeInput> volume_input(Setup& setup);

struct VolumeFlags {
    /// A parameter that is given on the scale of 0 to 1. With it, a raw file's range keeps
    /// outliers.
    std::string scaled_parameter{};
    bool has_invert = false;
};

/// The same with `--range`, and `--invert` if asked for. The automatic range ignores outliers.
std::optional<VolumeInput> volume_input(Setup& setup, const VolumeFlags& flags);

} // namespace baton
