#pragma once

#include <baton/app/frame.hpp>

namespace isosurface {

/// Pulls a ball toward the pointer while the pointer moves, and releases it when the pointer rests.
class MouseAttractor {
public:
    void update(const baton::Frame& frame);
    /// `ball` has its centre in x, y and z.
    void pull(baton::Vec4& ball) const { ball = {mix(ball.xyz(), position_, strength_), ball.w}; }

private:
    static constexpr float idle_delay = 2;

    baton::Vec3 target_{}, position_{};
    float strength_ = 0, idle_seconds_ = idle_delay;
};

} // namespace isosurface
