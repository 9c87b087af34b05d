#pragma once

#include <baton/draw/numbers.hpp>
#include <kernels/draw/splats/stored.hpp>

namespace baton::detail {

struct SplatInputs {
    StridedElements positions, rotations, scales, opacities;
    StridedElements
        harmonics[2]; ///< A row of terms for each splat. The second continues the first.
    bool activated;
};

/// A splat that has no finite place or shape is stored as clear.
BATON_KERNEL(pack_splats, Index i, SplatInputs in, Index first, StoredSplats out) {
    const Vec3 position = in.positions.element<float, 3>(i);
    Vec4 rotation = in.rotations.element<float, 4>(i);
    Vec3 scale = in.scales.element<float, 3>(i);
    float opacity = in.opacities.scalar<float>(i);
    if (!in.activated) scale = exp(scale), opacity = 1 / (1 + expf(-opacity));
    rotation /=
        max(max(fabsf(rotation.x), fabsf(rotation.y)), max(fabsf(rotation.z), fabsf(rotation.w)));
    const bool is_valid = is_finite(position) && is_finite(rotation) && is_finite(scale);

    out.centres[first + i] = is_valid ? Vec4{position, clamp(opacity, 0, 1)} : Vec4{Vec3(NAN), 0};
    const Vec4 xyzw =
        floor(clamp(Vec4{rotation.y, rotation.z, rotation.w, rotation.x}, -1, 1) * 32767 + 0.5f);
    out.shapes[first + i] = {
        Vec<Int16, 4>(xyzw), per_component<Uint16, 3>([&](int axis) {
            const float octaves = log2f(fabsf(scale[axis])) + SplatShape::octaves_each_way;
            return Uint16(clamp(octaves * SplatShape::steps_per_octave + 0.5f, 0, 65535));
        })};

    const Index in_first = in.harmonics[0].extent.width;
    for (int part = 0; part < harmonics_parts(out.degree); ++part) {
        HarmonicsPart packed{};
        for (int k = 0; k < 8 && 8 * part + k < 3 * harmonic_terms(out.degree); ++k) {
            const auto term = Index(8 * part + k) / 3;
            const Vec3 rgb = term < in_first ? in.harmonics[0].at<float, 3>(term, i)
                                             : in.harmonics[1].at<float, 3>(term - in_first, i);
            const float value = rgb[(8 * part + k) % 3];
            packed.values[k] = value == value ? clamp(value, -6e4f, 6e4f) : 0;
        }
        out.harmonics[Index(part) * out.count + first + i] = packed;
    }
}

BATON_KERNEL(sample_positions, Index i, StridedElements positions, Span<Vec3> chosen) {
    const Index count = positions.extent.count();
    chosen[i] =
        positions.element<float, 3>(count == chosen.size() ? i : Random{0, i}.bits() % count);
}

} // namespace baton::detail
