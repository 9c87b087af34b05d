// The ball: dragged by the mouse, and otherwise left to wander.
#pragma once

#include "spheres.hpp"

#include <baton/app.hpp>

namespace particles {

class BallDriver {
public:
    struct Settings {
        float radius;
        float stir;  ///< How fast it wanders.
        float depth; ///< The height of the pile of spheres, once settled.
        float time;  ///< The simulated time that one frame covers.
    };

    explicit BallDriver(float sphere_radius) : gap_(2 * sphere_radius) {}

    /// Moves it through one frame.
    Ball move(baton::Frame& frame, const Settings& settings);

    Vec3 centre() const { return centre_; }
    /// Whether the pointer is dragging it or hovering over it.
    bool is_picked() const { return dragging_ || hovered_; }

private:
    void follow_pointer(baton::Frame& frame, float radius);
    Vec3 wander(float radius, float depth) const;

    float gap_;
    /// It comes down from above, so that it never starts among the spheres.
    Vec3 centre_{0.45f, 2, 0}, velocity_{};
    std::optional<Vec3> target_; ///< Where the pointer dragged it to.
    Vec3 grab_offset_{};         ///< From the pointer to the centre.
    bool hovered_ = false, dragging_ = false, was_down_ = false;
    float phase_ = 0, idle_seconds_ = 0;
};

} // namespace particles
