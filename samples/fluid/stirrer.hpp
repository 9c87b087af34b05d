// Turns the mouse into a brush, and stirs with automatic jets while the mouse is idle.
#pragma once

#include "brush.hpp"

#include <baton/app/input.hpp>

namespace fluid {

/// The fraction of the domain that a picture of this size shows: 1 along its longer side.
baton::Vec2 visible_fraction(baton::IVec2 picture);

class Stirrer {
public:
    explicit Stirrer(baton::Uint64 seed);

    /// The brushes for a step of `seconds`, which must be more than 0.
    Brushes stir(const baton::Mouse& mouse, baton::IVec2 picture, float seconds, float radius,
                 bool when_idle);

private:
    static constexpr double idle_delay = 3; ///< Seconds from releasing the mouse until jets start.

    double time_ = 0, idle_ = idle_delay;
    double phase_;
};

} // namespace fluid
