// How splats lie in a device's memory.
#pragma once

#include <baton/draw/internal/harmonics.hpp>
#include <baton/kernel.hpp>

namespace baton::detail {

struct alignas(16) SplatShape {
    static constexpr float steps_per_octave = 1024, octaves_each_way = 32;

    Vec<Int16, 4> rotation; ///< x, y, z and w, at any length.
    Vec<Uint16, 3> log_scale;
};

/// Eight of a splat's coefficients, which go red, green and blue, term by term.
struct alignas(16) HarmonicsPart {
    Half values[8];
};

BATON_FN constexpr int harmonics_parts(int degree) {
    return (3 * harmonic_terms(degree) + 7) / 8;
}

struct StoredSplats {
    Vec4* centres; ///< With the opacity in w.
    SplatShape* shapes;
    /// The first part of every splat, then the second, so that neighbouring threads read
    /// neighbouring bytes.
    HarmonicsPart* harmonics;
    Uint32 count;
    int degree;
};

} // namespace baton::detail
