#include "lure.hpp"

namespace isosurface {

using namespace baton;

void Lure::follow(const Frame& frame) {
    if (!frame.advancing()) return;
    idle_seconds_ += frame.delta();
    if (const Mouse& mouse = frame.mouse(); mouse.moved && !mouse.left && !mouse.right) {
        idle_seconds_ = 0;
        wish_ = clamp(frame.point_under_mouse(), -0.6f, 0.6f);
    }
    const auto ease = [&](float rate) { return 1 - expf(-rate * frame.delta()); };
    place_ = mix(place_, wish_, ease(12));
    hold_ = idle_seconds_ < patience ? mix(hold_, 1, ease(6)) : mix(hold_, 0, ease(1));
}

} // namespace isosurface
