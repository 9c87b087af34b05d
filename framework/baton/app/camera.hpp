#pragma once

#include <baton/app/input.hpp>
#include <baton/draw/rays.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace baton {

/// Looks at a target from some distance. A drag with the right or middle button pans.
struct Camera {
    enum class Mode {
        orbit, ///< A drag turns it about the target, and the wheel zooms.
        /// A drag or a captured cursor turns it on the spot. W, A, S and D move it, Q and E go down
        /// and up, Shift hurries, and the wheel sets `speed`.
        fly,
        /// Orthographic, and square on to the plane of x and `up`. A drag pans, and the wheel zooms
        /// about the pointer.
        flat,
    };
    enum class Up { y, z, x, minus_y, minus_z, minus_x };

    glm::vec3 target{0};
    float distance = 3.4f;
    float yaw = 0.6f, pitch = 0.55f; ///< Radians. At 0 and 0 it looks along -z, if y is up.
    float field_of_view = 0.7f;      ///< Radians, across the picture's shorter side.
    bool turns = true; ///< False leaves the left button to the sample; it still pans and zooms.
    Mode mode = Mode::orbit;
    Up up = Up::y;
    float speed = 0.5f; ///< Of flight, in `distance`s a second.

    /// Moves so that this sphere just fills the picture.
    void frame(glm::vec3 centre, float radius);
    /// Stands at `eye`, and faces `point`.
    void look_at(glm::vec3 eye, glm::vec3 point);
    void handle(const Mouse& mouse, IVec2 picture_size);
    /// The keys of the fly camera.
    void handle_keys(const Input& input, float seconds);

    glm::vec3 position() const;
    glm::mat4 view() const;
    glm::mat4 projection(IVec2 picture_size) const;
    /// Those of a flat camera meet the target's plane at the right places, but are not parallel.
    Rays rays(IVec2 picture_size) const;
    /// Where a pixel's ray meets the plane through `anchor` that faces the camera.
    glm::vec3 point_under(Vec2 pixel, IVec2 picture_size, glm::vec3 anchor) const;

    bool operator==(const Camera&) const = default;
};

} // namespace baton
