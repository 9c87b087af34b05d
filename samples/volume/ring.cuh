// The field that is shown when there is no file: a burning smoke ring.
#pragma once

#include <baton/kernel.hpp>

namespace volume {

using namespace baton;

using Voxel = Unorm16;

/// Approximates a sine of period 1 by two parabolas.
BATON_FN float fast_sine(float cycles) {
    const float t = cycles - floorf(cycles) - 0.5f;
    return 8 * t * (1 - 2 * fabsf(t));
}

/// Domain warping: shears space by travelling waves, each finer and weaker than the last, and in
/// another direction.
class Turbulence {
public:
    /// Computes the waves once a frame, so that each voxel does not have to.
    BATON_FN Turbulence(float time, int octaves) : count_(min(3 * octaves, max_shears)) {
        float frequency = 1.25f;
        Vec3 a{0.36f, 0.48f, 0.8f}, b{0.8f, -0.6f, 0}, c{0.48f, 0.64f, -0.6f};
        for (int octave = 0, next = 0; next < count_; ++octave) {
            const float phase = time * (0.09f + 0.035f * float(octave)) + 0.37f * float(octave);
            const float amplitude = 0.1f / frequency;
            shears_[next++] = {frequency * a, amplitude * b, fract(phase)};
            shears_[next++] = {frequency * b, amplitude * c, fract(-phase)};
            shears_[next++] = {frequency * c, amplitude * a, fract(0.7f * phase)};
            const auto rotated = [](Vec3 v) {
                return Vec3{0.6f * v.y - 0.8f * v.z, 0.8f * v.y + 0.6f * v.z, v.x};
            };
            a = rotated(a), b = rotated(b), c = rotated(c);
            frequency *= 1.55f;
        }
    }

    BATON_FN Vec3 operator()(Vec3 p) const {
        for (int i = 0; i < max_shears; ++i) // A fixed length, so that it unrolls.
            if (i < count_)
                p +=
                    shears_[i].shift * fast_sine(shears_[i].phase + dot(p, shears_[i].wave_vector));
        return p;
    }

private:
    static constexpr int max_shears = 24;
    struct Shear {
        Vec3 wave_vector, shift;
        float phase;
    };

    Shear shears_[max_shears]{};
    int count_;
};

inline constexpr float ring_half_depth = 0.53f;

BATON_FN float distance_to_ring(Vec3 p) {
    return length(Vec2{length(p.xy()) - 0.58f, 0.8f * p.z});
}

BATON_KERNEL(burn_ring, Index3 at, Surface3<Voxel> voxels, Turbulence warp) {
    const Vec3 p = at.centred() * Vec3{1, 1, ring_half_depth};
    const float envelope = 1 - smoothstep(0.3f, 0.42f, distance_to_ring(p));
    const float heat = envelope > 0 ? clamp(1 - distance_to_ring(warp(p)) / 0.3f, 0, 1) : 0;
    voxels.write(at, heat * envelope);
}

} // namespace volume
