// The field that is shown when there is no file: a burning smoke ring.
#pragma once

#include "medium.hpp"

namespace volume {

using namespace baton;

/// Like a sine of period 1, from two parabolas.
BATON_FN float swing(float turns) {
    const float t = turns - floorf(turns) - 0.5f;
    return 8 * t * (1 - 2 * fabsf(t));
}

/// Shears space by travelling waves, each finer and weaker than the last, and in another direction.
BATON_FN Vec3 stirred(Vec3 p, float time, int waves) {
    float frequency = 1.25f;
    Vec3 a{0.36f, 0.48f, 0.8f}, b{0.8f, -0.6f, 0}, c{0.48f, 0.64f, -0.6f};
    for (int i = 0; i < waves; ++i) {
        const float phase = time * (0.09f + 0.035f * float(i)) + 0.37f * float(i);
        const float reach = 0.1f / frequency;
        p += b * (reach * swing(frequency * dot(p, a) + phase));
        p += c * (reach * swing(frequency * dot(p, b) - phase));
        p += a * (reach * swing(frequency * dot(p, c) + 0.7f * phase));
        const auto turned = [](Vec3 v) {
            return Vec3{0.6f * v.y - 0.8f * v.z, 0.8f * v.y + 0.6f * v.z, v.x};
        };
        a = turned(a), b = turned(b), c = turned(c);
        frequency *= 1.55f;
    }
    return p;
}

inline constexpr float ring_half_depth = 0.53f;

BATON_FN float from_ring(Vec3 p) {
    return length(Vec2{length(p.xy()) - 0.58f, 0.8f * p.z});
}

BATON_KERNEL(burn_ring, Index3 at, Surface3<Voxel> voxels, float time, int waves) {
    const Vec3 p = at.centred() * Vec3{1, 1, ring_half_depth};
    const float room = 1 - smoothstep(0.3f, 0.42f, from_ring(p));
    const float heat = room > 0 ? clamp(1 - from_ring(stirred(p, time, waves)) / 0.3f, 0, 1) : 0;
    voxels.write(at, heat * room);
}

} // namespace volume
