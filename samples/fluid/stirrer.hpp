// Turns the mouse into a brush, and stirs with its own while the mouse is idle.
#pragma once

#include "brush.hpp"

#include <baton/app/input.hpp>

namespace fluid {

/// How much of the square fills a picture of this size: all of it along the longer side.
baton::Vec2 shown_part(baton::IVec2 picture);

class Stirrer {
public:
    explicit Stirrer(baton::Uint64 seed);

    /// The brushes for a step of `seconds`, which must be more than 0.
    Brushes stir(const baton::Mouse& mouse, baton::IVec2 picture, float seconds, float radius,
                 bool when_idle);

private:
    static constexpr double patience = 3; ///< Seconds after the mouse lets go.

    double time_ = 0, idle_ = patience;
    double phase_;
};

} // namespace fluid
