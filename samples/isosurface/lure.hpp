#pragma once

#include <baton/app/frame.hpp>

namespace isosurface {

/// Draws a ball to the pointer while that moves, and lets it go when it rests.
class Lure {
public:
    void follow(const baton::Frame& frame);
    /// `ball` has its centre in x, y and z.
    void pull(baton::Vec4& ball) const { ball = {mix(ball.xyz(), place_, hold_), ball.w}; }

private:
    static constexpr float patience = 2;

    baton::Vec3 wish_{}, place_{};
    float hold_ = 0, idle_seconds_ = patience;
};

} // namespace isosurface
