// Files of 3D Gaussian splats, and of the cameras that they were trained from.
#pragma once

#include <baton/core/files.hpp>
#include <baton/core/log.hpp>
#include <baton/kernel/matrix.hpp>

#include <vector>

namespace baton {

/// Splats on the host, in the axes of a trainer's PLY: right, down and forward. Values are
/// activated, and any that the file has as NaN or infinite stay so.
struct SplatScene {
    std::vector<Vec3> positions;
    std::vector<Vec4> rotations;  ///< w, x, y and z, in that order in memory; of any length.
    std::vector<Vec3> scales;     ///< Linear.
    std::vector<float> opacities; ///< From 0 to 1.
    std::vector<Vec3> harmonics;  ///< (degree + 1)² RGB terms for each splat in turn; f_dc first.
    int degree = 0;
    bool antialiased = false;
};

struct SplatReadOptions {
    Notify notify = print_notice;
    /// Called now and then, and last with `done` equal to `total`. It may throw, to cancel.
    std::function<void(Index done, Index total)> progress{};
};

/// Reads a trainer's PLY, `.compressed.ply`, `.splat`, `.spz` or SOG, each known by its content.
/// Throws `bad_input`, or `unavailable` if Baton lacks a library that the format needs.
SplatScene read_splats(const Path& path, const SplatReadOptions& options = {});

/// It looks along its +z, with y down.
struct SplatCamera {
    std::string name; ///< `img_name`, or else the id.
    IVec2 size;
    Vec3 position;
    Mat3 rotation; ///< From the camera's axes to the world's.
    Vec2 focal;    ///< In pixels.
};

/// Reads a trainer's `cameras.json`, which must have at least one. Throws `bad_input`.
std::vector<SplatCamera> read_splat_cameras(const Path& path);

} // namespace baton
