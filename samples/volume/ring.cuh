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
class Stirring {
public:
    /// Worked out once a frame, and not for each voxel.
    BATON_FN Stirring(float time, int waves) : count_(min(3 * waves, most_shears)) {
        float frequency = 1.25f;
        Vec3 a{0.36f, 0.48f, 0.8f}, b{0.8f, -0.6f, 0}, c{0.48f, 0.64f, -0.6f};
        for (int wave = 0, next = 0; next < count_; ++wave) {
            const float phase = time * (0.09f + 0.035f * float(wave)) + 0.37f * float(wave);
            const float reach = 0.1f / frequency;
            shears_[next++] = {frequency * a, reach * b, fract(phase)};
            shears_[next++] = {frequency * b, reach * c, fract(-phase)};
            shears_[next++] = {frequency * c, reach * a, fract(0.7f * phase)};
            const auto turned = [](Vec3 v) {
                return Vec3{0.6f * v.y - 0.8f * v.z, 0.8f * v.y + 0.6f * v.z, v.x};
            };
            a = turned(a), b = turned(b), c = turned(c);
            frequency *= 1.55f;
        }
    }

    BATON_FN Vec3 operator()(Vec3 p) const {
        for (int i = 0; i < most_shears; ++i) // Of a fixed length, so that it unrolls.
            if (i < count_)
                p += shears_[i].shift * swing(shears_[i].phase + dot(p, shears_[i].turns));
        return p;
    }

private:
    static constexpr int most_shears = 24;
    struct Shear {
        Vec3 turns, shift;
        float phase;
    };

    Shear shears_[most_shears]{};
    int count_;
};

inline constexpr float ring_half_depth = 0.53f;

BATON_FN float from_ring(Vec3 p) {
    return length(Vec2{length(p.xy()) - 0.58f, 0.8f * p.z});
}

BATON_KERNEL(burn_ring, Index3 at, Surface3<Voxel> voxels, Stirring stirred) {
    const Vec3 p = at.centred() * Vec3{1, 1, ring_half_depth};
    const float room = 1 - smoothstep(0.3f, 0.42f, from_ring(p));
    const float heat = room > 0 ? clamp(1 - from_ring(stirred(p)) / 0.3f, 0, 1) : 0;
    voxels.write(at, heat * room);
}

} // namespace volume
