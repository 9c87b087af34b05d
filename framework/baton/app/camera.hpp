#pragma once

#include <baton/app/input.hpp>
#include <baton/draw/rays.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace baton {

/// Orbits a target, with y up. Drag to turn, drag with the right button to pan, scroll to zoom.
struct Camera {
    glm::vec3 target{0};
    float distance = 3.4f;
    float yaw = 0.6f, pitch = 0.55f; ///< Radians. At 0 and 0 it looks along -z.
    float field_of_view = 0.7f;      ///< Radians, across the picture's shorter side.
    bool turns = true; ///< False leaves the left button to the sample; it still pans and zooms.

    /// Moves so that this sphere just fills the picture.
    void frame(glm::vec3 centre, float radius);
    void handle(const Mouse& mouse, IVec2 picture_size);

    glm::vec3 position() const;
    glm::mat4 view() const;
    glm::mat4 projection(IVec2 picture_size) const;
    Rays rays(IVec2 picture_size) const;
    /// Where a pixel's ray meets the plane through `anchor` that faces the camera.
    glm::vec3 point_under(Vec2 pixel, IVec2 picture_size, glm::vec3 anchor) const;
};

} // namespace baton
