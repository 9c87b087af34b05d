#include "balls.hpp"

namespace isosurface {

Balls balls_at(float time, Uint64 seed) {
    Balls balls{};
    for (int i = 0; i < Balls::count; ++i) {
        Random random{seed, Uint64(i)};
        const float radius = mix(0.66f, 0.32f, float(i) / (Balls::count - 1));
        const Vec3 swing = per_component<float, 3>([&](int /*axis*/) {
            const float frequency = random.uniform(0.35f, 0.9f);
            return sinf(frequency * time + random.uniform(0, 2 * pi));
        });
        // Pulled in from the corners, so that they meet often.
        const Vec3 centre = swing * ((1 - 0.68f * radius) / sqrtf(1 + 0.15f * dot(swing, swing)));
        balls.spheres[i] = {centre, 1 / (radius * radius)};
    }
    return balls;
}

} // namespace isosurface
