// The kernels of one time step. Positions run from 0 to 1, as texture coordinates do.
#pragma once

#include "brush.hpp"

namespace fluid {

using baton::Index2, baton::IVec2, baton::Vec2, baton::Vec4;
using baton::Span3, baton::Surface, baton::Texture;

/// Wraps a cell that is at most `side` cells beyond an edge.
BATON_FN IVec2 wrapped(IVec2 cell, int side) {
    return baton::per_component<int, 2>([&](int i) {
        return cell[i] < 0 ? cell[i] + side : cell[i] < side ? cell[i] : cell[i] - side;
    });
}

/// MacCormack's correction of the semi-Lagrangian `guess`. Advecting the guess backward should give
/// the old field, and half of the difference is the guess's own error. `guess_cells` is the same
/// image, unfiltered.
template <class T>
BATON_FN T maccormack(Index2 at, Vec2 displacement, Surface<const T> old, Texture<T> guess,
                      Surface<const T> guess_cells) {
    const T value =
        guess_cells.read(at) + 0.5f * (old.read(at) - guess.sample(at.uv() + displacement));

    // Clamp to the four cells that the value came from, so that it cannot overshoot and ring.
    const IVec2 corner{floor(clamp(fract(at.uv() - displacement), 0, 1) * float(at.width) - 0.5f)};
    const IVec2 low = wrapped(corner, at.width), high = wrapped(corner + 1, at.width);
    const T a = old.read(low), b = old.read({high.x, low.y});
    const T c = old.read({low.x, high.y}), d = old.read(high);
    return min(max(value, min(min(a, b), min(c, d))), max(max(a, b), max(c, d)));
}

/// How far to blend toward a target in one step at this `rate`. Below 1 for any step length.
BATON_FN float blend_factor(float rate, float seconds) {
    return rate * seconds / (1 + rate * seconds);
}

BATON_KERNEL(fill_dye, Index2 at, Surface<Vec4> dye, Vec4 colour) {
    dye.write(at, colour);
}

/// Semi-Lagrangian advection: a first guess at the new velocity, sampled upstream. Also writes the
/// old velocity's curl.
BATON_KERNEL(trace_velocity, Index2 at, Texture<Vec2> velocity, Surface<const Vec2> cells,
             float seconds, Surface<Vec2> guess, Surface<float> curl) {
    guess.write(at, velocity.sample(at.uv() - seconds * cells.read(at)));
    const auto neighbour = [&](int x, int y) {
        return cells.read(wrapped({at.x + x, at.y + y}, at.width));
    };
    curl.write(at,
               (neighbour(1, 0).y - neighbour(-1, 0).y - neighbour(0, 1).x + neighbour(0, -1).x) *
                   (0.5f * float(at.width)));
}

/// Finishes advecting the velocity, adds the forces, and splits x from y for the FFT.
BATON_KERNEL(push_velocity, Index2 at, Surface<const Vec2> old, Texture<Vec2> guess,
             Surface<const Vec2> guess_cells, Surface<const float> curl, float confinement,
             Brushes brushes, float seconds, Span3<float> planes) {
    // Correct the advected velocity.
    Vec2 velocity = maccormack(at, seconds * old.read(at), old, guess, guess_cells);

    // Vorticity confinement: push around each eddy's centre, in its direction of rotation.
    const auto abs_curl = [&](int x, int y) {
        return fabsf(curl.read(wrapped({at.x + x, at.y + y}, at.width)));
    };
    const Vec2 inward{abs_curl(1, 0) - abs_curl(-1, 0), abs_curl(0, 1) - abs_curl(0, -1)};
    velocity += Vec2{inward.y, -inward.x} *
                (seconds * confinement * curl.read(at) / (length(inward) + 1e-6f));

    // Apply the brushes.
    brushes.for_each_at(at.uv(), [&](const Brush& brush, float weight) {
        velocity = mix(velocity, brush.velocity, blend_factor(brush.push * weight, seconds));
    });

    // Limit the speed: confinement adds energy, and with no viscosity would do so without end.
    velocity = clamp(velocity, -4, 4);
    planes[{at.x, at.y, 0}] = velocity.x;
    planes[{at.x, at.y, 1}] = velocity.y;
}

/// The pressure projection, in the frequency domain. Each wave loses its component along its wave
/// vector, which is all of its divergence, and decays exactly by viscosity and drag. Both are
/// passed already multiplied by the time step.
BATON_KERNEL(project_waves, Index2 at, Span3<Vec2> spectrum, float viscosity, float drag) {
    const int side = at.height;
    const Vec2 k = 2 * baton::pi * Vec2(IVec2{at.x, 2 * at.y < side ? at.y : at.y - side});
    // Drop the Nyquist frequency of an even grid: its sign, and so its direction, is ambiguous.
    const bool nyquist = 2 * at.x == side || 2 * at.y == side;
    const float decay = nyquist ? 0 : expf(-viscosity * dot(k, k) - drag) / float(side * side);

    Vec2 &x = spectrum[{at.x, at.y, 0}], &y = spectrum[{at.x, at.y, 1}];
    const Vec2 along = (k.x * x + k.y * y) / baton::max(dot(k, k), 1);
    x = decay * (x - k.x * along);
    y = decay * (y - k.y * along);
}

/// Interleaves the FFT's x and y planes into the velocity image.
BATON_KERNEL(join_velocity, Index2 at, Span3<const float> planes, Surface<Vec2> velocity) {
    velocity.write(at, {planes[{at.x, at.y, 0}], planes[{at.x, at.y, 1}]});
}

/// A first guess at the advected dye. Its grid is finer than the velocity's, which the texture
/// filter interpolates.
BATON_KERNEL(trace_dye, Index2 at, Texture<Vec2> velocity, Texture<Vec4> dye, float seconds,
             Surface<Vec4> guess) {
    guess.write(at, dye.sample(at.uv() - seconds * velocity.sample(at.uv())));
}

/// Finishes advecting the dye, fades it, and adds the brushes' ink.
BATON_KERNEL(carry_dye, Index2 at, Texture<Vec2> velocity, Surface<const Vec4> old,
             Texture<Vec4> guess, Surface<const Vec4> guess_cells, float decay, Brushes brushes,
             float seconds, Surface<Vec4> next) {
    Vec4 dye = decay * maccormack(at, seconds * velocity.sample(at.uv()), old, guess, guess_cells);
    brushes.for_each_at(at.uv(), [&](const Brush& brush, float weight) {
        dye = mix(dye, Vec4{brush.colour, 1}, blend_factor(brush.ink * weight, seconds));
    });
    // Flush to zero, or fading dye would reach denormal numbers, which are slow on a CPU.
    next.write(at, dye.w > 1e-6f ? dye : Vec4{0});
}

} // namespace fluid
