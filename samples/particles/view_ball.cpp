#include "view_ball.hpp"

namespace particles {

using namespace baton;

void BallDriver::follow_pointer(Frame& frame, float radius) {
    const Mouse& mouse = frame.mouse();
    // The press may have come early in a frame that ended with the pointer elsewhere.
    const Vec3 pressed_at =
        frame.camera().point_under(mouse.position - mouse.left_drag, frame.size(), centre_);
    const bool over = frame.has_window() && length(pressed_at - centre_) < 1.15f * radius;
    if (mouse.left && !was_down_ && over) {
        held_ = true;
        wish_ = centre_;
        grip_ = centre_ - pressed_at;
    }
    held_ &= mouse.left;
    hovered_ = over && !mouse.left;
    was_down_ = mouse.left;
    // The camera moves before the sample sees a press, so it must already be told.
    frame.camera().turns = !is_picked();
    if (!held_) return;
    wish_ = frame.point_under_mouse(*wish_) + grip_;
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

    // A frame is a fixed time to the spheres, so it is to the ball too.
    constexpr float seconds = 1.0f / 60, patience = 4;
    idle_seconds_ += seconds;
    if (stir > 0 && idle_seconds_ > patience) {
        wish_.reset();
        if (!hovered_) phase_ += 1.1f * stir * seconds * min(idle_seconds_ - patience, 1.0f);
    }

    // A sphere must fit between it and a wall, or would be crushed there.
    const float room = max(1 - radius - gap_, 0.0f);
    const Vec3 way = clamp(wish_.value_or(wander(radius, depth)), -room, room) - centre_;
    const float top_speed = held_ ? 0.06f : 0.04f;
    const Vec3 step = way * min(held_ ? 0.5f : 0.12f, top_speed / max(length(way), 1e-9f));
    velocity_ = mix(velocity_, step, held_ ? 1.0f : 0.5f);
    const Ball ball{centre_, radius, time > 0 ? velocity_ / time : Vec3{}};
    centre_ += velocity_;
    return ball;
}

} // namespace particles
