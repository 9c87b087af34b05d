// The simulation's kernels: from a spectrum to a surface with foam.
#pragma once

#include "mip_chain.hpp"
#include "spectrum.hpp"

namespace ocean {

/// Turns an FFT index into whole waves across the tile. The upper half are negative frequencies.
BATON_FN IVec2 signed_frequency(IVec2 at, int side) {
    return {at.x < side / 2 ? at.x : at.x - side, at.y < side / 2 ? at.y : at.y - side};
}

/// Gives each wave its amplitude from the spectrum, and a random phase.
BATON_KERNEL(raise_waves, Index2 at, Span2<Vec2> amplitudes, float metres, Band band, Wind wind,
             Uint64 seed) {
    const IVec2 count = signed_frequency(at, at.width);
    const float across = length(Vec2(count)), step = 2 * pi / metres;
    amplitudes[at] = {};
    if (across == 0 || 2 * across >= float(at.width)) return;
    if (metres / across < band.shortest || metres / across >= band.longest) return;
    // Keyed by the wave and not its index, so that a finer grid adds to the same sea.
    const float phase = Random{seed, Uint64(Uint32(count.x)) << 32 | Uint32(count.y)}.uniform();
    const float size = step * sqrtf(spectrum(step * Vec2(count), wind) / 2);
    amplitudes[at] = size * Vec2{cosf(2 * pi * phase), sinf(2 * pi * phase)};
}

/// Writes half of the spectra of the x, y and z displacements at `time`. Hermitian symmetry gives
/// the other half.
BATON_KERNEL(turn_phases, Index2 at, Span2<const Vec2> amplitudes, Span3<Vec2> spectra,
             float metres, double time) {
    // Find the phase, from the dispersion relation of deep water.
    const int side = at.height;
    const Vec2 k = Vec2(signed_frequency(at, side)) * (2 * pi / metres);
    const float wavenumber = length(k);
    // Whole cycles are removed in double precision, or ripples would stutter after an hour.
    const double cycles = double(sqrtf(gravity * wavenumber) / (2 * pi)) * time;
    const float angle = 2 * pi * float(cycles - floor(cycles)), c = cosf(angle), s = sinf(angle);

    // Add the wave that runs along k to the conjugate of the one that runs against it.
    const Vec2 a = amplitudes[at], b = amplitudes[{-at.x & (side - 1), -at.y & (side - 1)}];
    const Vec2 height{(a.x + b.x) * c + (a.y + b.y) * s, (a.y - b.y) * c - (a.x - b.x) * s};

    // Horizontal motion is 90 degrees ahead, so water moves in circles and gathers under crests.
    const Vec2 horizontal = Vec2{-height.y, height.x} / max(wavenumber, 1e-9f);
    spectra[{at.x, at.y, 0}] = k.x * horizontal;
    spectra[{at.x, at.y, 1}] = height;
    spectra[{at.x, at.y, 2}] = k.y * horizontal;
}

/// Fills the largest mip level. `foam_decay` is the fraction of the old foam that remains.
BATON_KERNEL(shape_surface, Index2 at, Span3<const float> fields, Span<Vec4> displacements,
             Span<Vec4> slopes, float metres, float choppiness, float foam_threshold,
             float foam_decay) {
    // Find the tangents by central differences.
    const auto displacement = [&](int right, int up) {
        const int x = (at.x + right) & (at.width - 1), y = (at.y + up) & (at.width - 1);
        return Vec3{choppiness * fields[{x, y, 0}], fields[{x, y, 1}],
                    choppiness * fields[{x, y, 2}]};
    };
    const float per_metre = float(at.width) / (2 * metres);
    const Vec3 along_x = Vec3{1, 0, 0} + per_metre * (displacement(1, 0) - displacement(-1, 0));
    const Vec3 along_z = Vec3{0, 0, 1} + per_metre * (displacement(0, 1) - displacement(0, -1));

    // The normal's y is the Jacobian: the area that a square metre now covers, 0 as a crest folds.
    const Vec3 normal = cross(along_z, along_x);
    const Vec2 slope = -Vec2{normal.x, normal.z} / max(normal.y, 0.3f);
    const float compression = 1 - normal.y;

    // Add foam where the surface is compressed, and store the cell.
    const float new_foam = smoothstep(foam_threshold, foam_threshold + 0.2f, compression);
    displacements[at.linear()] = {displacement(0, 0), compression};
    slopes[at.linear()] = {slope.x, slope.y, dot(slope, slope),
                           max(new_foam, foam_decay * slopes[at.linear()].w)};
}

/// Fills the mip level of the launch's size by averaging the level above it.
BATON_KERNEL(halve_layers, Index2 at, Span<Vec4> displacements, Span<Vec4> slopes, int side) {
    const Index row = 2 * Index(at.width);
    const Index from = MipChain::start(side, 2 * at.width) + 2 * (Index(at.y) * row + Index(at.x));
    const auto halve = [&](Span<Vec4> cells) {
        cells[MipChain::start(side, at.width) + at.linear()] =
            0.25f * (cells[from] + cells[from + 1] + cells[from + row] + cells[from + row + 1]);
    };
    halve(displacements);
    halve(slopes);
}

} // namespace ocean
