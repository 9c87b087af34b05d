#include <nbody/look/clouds.hpp>

#include <baton/kernel/random.hpp>

namespace nbody {
namespace {

using namespace baton;

/// Smooth value noise, from 0 to 1.
float cloud_noise(Vec2 at, Uint64 seed) {
    const IVec2 cell(floor(at));
    const auto corner = [&](int x, int y) {
        return Random{seed, Uint64(Uint32(cell.x + x)) << 32 | Uint32(cell.y + y)}.uniform();
    };
    const float u = smoothstep(0, 1, fract(at.x)), v = smoothstep(0, 1, fract(at.y));
    return mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), v);
}

} // namespace

// Real gas is cold: it lies in a thin layer, on nearly circular orbits. So the coldest bodies stand
// for it. They also keep a pattern the longest, and crowd the most into any wave that passes.
Role role_in_disc(float r, float from_arm, float angle, float height, DVec3 peculiar) {
    if (fract(float(1000 * peculiar.z)) < smoothstep(1.05f, 1.75f, r)) return Role::unseen;
    const auto heat = float(peculiar.x * peculiar.x + peculiar.y * peculiar.y);
    if (heat > 1.6f || std::abs(height) > 1.3f || r < 0.11f) return Role::star;
    // Rotation has already sheared the clouds into streaks that trail.
    const float sheared = angle + 1.3f * std::log(r);
    const Vec2 streaked = r * Vec2{std::cos(sheared), std::sin(sheared)},
               at = r * Vec2{std::cos(angle), std::sin(angle)};
    const float phase = std::remainder(from_arm, pi);
    const auto near = [&](float offset, float width) {
        return std::exp(-std::pow((phase - offset) / width, 2.0f));
    };

    const float knots = 0.45f * cloud_noise(11 * at, 1) + 0.55f * cloud_noise(42 * at, 2);
    if (heat < 0.8f && r > 0.3f && knots > 0.81f - 0.2f * near(0.1f, 0.35f)) return Role::cluster;

    // Dust lies in filaments, thickest on the inner edge of an arm.
    const float field = 0.6f * cloud_noise(7 * streaked, 3) +
                        0.27f * cloud_noise(17 * streaked, 4) + 0.13f * cloud_noise(45 * at, 5);
    return std::abs(field - 0.5f) < 0.03f + 0.2f * near(-0.25f, 0.16f) ? Role::dust : Role::star;
}

} // namespace nbody
