#include "ball_driver.hpp"

namespace particles {

using namespace baton;

void BallDriver::follow_pointer(Frame& frame, float radius) {
    const Mouse& mouse = frame.mouse();
    // The press may have come early in a frame that ended with the pointer elsewhere.
    const Vec3 pressed_at =
        frame.camera().point_under(mouse.position - mouse.left_drag, frame.size(), centre_);
    const bool over = frame.has_window() && length(pressed_at - centre_) < 1.15f * radius;
    if (mouse.left && !was_down_ && over) {
        dragging_ = true;
        target_ = centre_;
        grab_offset_ = centre_ - pressed_at;
    }
    dragging_ &= mouse.left;
    hovered_ = over && !mouse.left;
    was_down_ = mouse.left;
    // The camera handles a press before the sample does, so lock it as soon as the pointer hovers.
    frame.camera().turns = !is_picked();
    if (!dragging_) return;
    target_ = frame.point_under_mouse(*target_) + grab_offset_;
    idle_seconds_ = 0;
}

Vec3 BallDriver::wander(float radius, float depth) const {
    const float reach = 0.62f * (1 - radius);
    const float height = -1 + max(depth - 0.35f * radius, radius);
    return {reach * cosf(phase_), height, reach * sinf(phase_) * (1 + 0.3f * cosf(0.7f * phase_))};
}

Ball BallDriver::move(Frame& frame, const Settings& settings) {
    const auto [radius, stir, depth, time] = settings;
    follow_pointer(frame, radius);
    if (!frame.advancing()) return {centre_, radius};

    // The spheres advance by a fixed time each frame, so the ball does too.
    constexpr float seconds = 1.0f / 60, idle_delay = 4;
    idle_seconds_ += seconds;
    if (stir > 0 && idle_seconds_ > idle_delay) {
        target_.reset();
        if (!hovered_) phase_ += 1.1f * stir * seconds * min(idle_seconds_ - idle_delay, 1.0f);
    }

    // A sphere must fit between it and a wall, or would be crushed there.
    const float limit = max(1 - radius - gap_, 0.0f);
    const Vec3 to_target = clamp(target_.value_or(wander(radius, depth)), -limit, limit) - centre_;
    const float max_speed = dragging_ ? 0.06f : 0.04f;
    const Vec3 step =
        to_target * min(dragging_ ? 0.5f : 0.12f, max_speed / max(length(to_target), 1e-9f));
    velocity_ = mix(velocity_, step, dragging_ ? 1.0f : 0.5f);
    const Ball ball{centre_, radius, time > 0 ? velocity_ / time : Vec3{}};
    centre_ += velocity_;
    return ball;
}

} // namespace particles
