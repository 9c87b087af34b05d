// Gaussian splats on the host, and the cameras that they are trained from.
#pragma once

#include <baton/draw/viewpoint.hpp>

#include <optional>
#include <string>
#include <vector>

namespace baton {

/// In the axes of a trainer's PLY: right, down and forward. Values are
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

/// It looks along its +z, with y down.
struct SplatCamera {
    std::string name; ///< `img_name`, or else the id.
    IVec2 size;
    Vec3 position;
    Mat3 rotation; ///< From the camera's axes to the world's.
    Vec2 focal;    ///< In pixels.

    /// With a trainer's near plane, at 0.2. In a picture of another size, all that it saw is in
    /// view.
    Viewpoint viewpoint(std::optional<IVec2> picture = {}) const;
};

} // namespace baton
