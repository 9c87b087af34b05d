// Files of 3D Gaussian splats, and of the cameras that they were trained from.
#pragma once

#include <baton/core/files.hpp>
#include <baton/core/log.hpp>
#include <baton/draw/splat_scene.hpp>

namespace baton {

struct SplatReadOptions {
    Notify notify = print_notice;
    /// Called now and then, and last with `done` equal to `total`. It may throw, to cancel.
    std::function<void(Index done, Index total)> progress{};
};

/// Reads a trainer's PLY, `.compressed.ply`, `.splat`, `.spz` or SOG, each known by its content.
/// Throws `bad_input`, or `unavailable` if Baton lacks a library that the format needs.
SplatScene read_splats(const Path& path, const SplatReadOptions& options = {});

/// Reads a trainer's `cameras.json`, which must have at least one. Throws `bad_input`.
std::vector<SplatCamera> read_splat_cameras(const Path& path);

} // namespace baton
