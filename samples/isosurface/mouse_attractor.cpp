#include "mouse_attractor.hpp"

namespace isosurface {

using namespace baton;

void MouseAttractor::update(const Frame& frame) {
    if (!frame.advancing()) return;
    idle_seconds_ += frame.delta();
    if (const Mouse& mouse = frame.mouse(); mouse.moved && !mouse.left && !mouse.right) {
        idle_seconds_ = 0;
        target_ = clamp(frame.point_under_mouse(), -0.6f, 0.6f);
    }
    const auto ease = [&](float rate) { return 1 - expf(-rate * frame.delta()); };
    position_ = mix(position_, target_, ease(12));
    strength_ =
        idle_seconds_ < idle_delay ? mix(strength_, 1, ease(6)) : mix(strength_, 0, ease(1));
}

} // namespace isosurface
