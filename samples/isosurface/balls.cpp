#include "balls.hpp"

namespace isosurface {

Balls balls_at(float time, Uint64 seed) {
    Balls balls{};
    for (int i = 0; i < Balls::count; ++i) {
        Random random{seed, Uint64(i)};
        const float reach = mix(0.66f, 0.32f, float(i) / (Balls::count - 1));
        const Vec3 swing = per_component<float, 3>([&](int /*axis*/) {
            const float pace = random.uniform(0.35f, 0.9f);
            return sinf(pace * time + random.uniform(0, 2 * pi));
        });
        // Pulled in from the corners, so that they meet often.
        const Vec3 centre = swing * ((1 - 0.68f * reach) / sqrtf(1 + 0.15f * dot(swing, swing)));
        balls.places[i] = {centre, 1 / (reach * reach)};
    }
    return balls;
}

} // namespace isosurface
