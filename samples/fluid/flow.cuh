// The kernels of one step. Places run from 0 to 1 across the square, as texture reads do.
#pragma once

#include "brush.hpp"

namespace fluid {

using baton::Index2, baton::IVec2, baton::Vec2, baton::Vec4;
using baton::Span3, baton::Surface, baton::Texture;

/// For cells up to one side beyond an edge.
BATON_FN IVec2 wrapped(IVec2 cell, int side) {
    return baton::per_component<int, 2>([&](int i) {
        return cell[i] < 0 ? cell[i] + side : cell[i] < side ? cell[i] : cell[i] - side;
    });
}

/// MacCormack's correction. Carrying the guess back should give the old field, and half of the
/// difference is the guess's own blur. It stays within the cells it came from, so nothing rings.
template <class T>
BATON_FN T corrected(Index2 at, Vec2 travel, Surface<const T> old, Texture<T> guess,
                     Surface<const T> guessed) {
    const T value = guessed.read(at) + 0.5f * (old.read(at) - guess.sample(at.uv() + travel));
    const IVec2 corner{floor(clamp(fract(at.uv() - travel), 0, 1) * float(at.width) - 0.5f)};
    const IVec2 low = wrapped(corner, at.width), high = wrapped(corner + 1, at.width);
    const T a = old.read(low), b = old.read({high.x, low.y});
    const T c = old.read({low.x, high.y}), d = old.read(high);
    return min(max(value, min(min(a, b), min(c, d))), max(max(a, b), max(c, d)));
}

/// The share of the way that `rate` covers in a step. Never all of it, however long the step.
BATON_FN float share(float rate, float seconds) {
    return rate * seconds / (1 + rate * seconds);
}

BATON_KERNEL(fill_dye, Index2 at, Surface<Vec4> dye, Vec4 colour) {
    dye.write(at, colour);
}

/// The first guess at the new velocity: what lay upstream. Also the old one's curl.
BATON_KERNEL(trace_velocity, Index2 at, Texture<Vec2> velocity, Surface<const Vec2> cells,
             float seconds, Surface<Vec2> guess, Surface<float> curl) {
    guess.write(at, velocity.sample(at.uv() - seconds * cells.read(at)));
    const auto near = [&](int x, int y) {
        return cells.read(wrapped({at.x + x, at.y + y}, at.width));
    };
    curl.write(at, (near(1, 0).y - near(-1, 0).y - near(0, 1).x + near(0, -1).x) *
                       (0.5f * float(at.width)));
}

/// Finishes carrying the velocity, adds the forces, and parts x from y for the transform.
BATON_KERNEL(push_velocity, Index2 at, Surface<const Vec2> old, Texture<Vec2> guess,
             Surface<const Vec2> guessed, Surface<const float> curl, float confinement,
             Brushes brushes, float seconds, Span3<float> planes) {
    Vec2 velocity = corrected(at, seconds * old.read(at), old, guess, guessed);

    // Vorticity confinement: a push round each eddy's centre, in the way that it turns.
    const auto spin = [&](int x, int y) {
        return fabsf(curl.read(wrapped({at.x + x, at.y + y}, at.width)));
    };
    const Vec2 inward{spin(1, 0) - spin(-1, 0), spin(0, 1) - spin(0, -1)};
    velocity += Vec2{inward.y, -inward.x} *
                (seconds * confinement * curl.read(at) / (length(inward) + 1e-6f));

    brushes.over(at.uv(), [&](const Brush& brush, float weight) {
        velocity = mix(velocity, brush.velocity, share(brush.push * weight, seconds));
    });
    // Confinement adds energy, and with no viscosity would do so without end.
    velocity = clamp(velocity, -4, 4);
    planes[{at.x, at.y, 0}] = velocity.x;
    planes[{at.x, at.y, 1}] = velocity.y;
}

/// Each wave loses its part along its own direction, which is all of its divergence, and decays
/// exactly as viscosity and drag would have it. Both come multiplied by the step's length.
BATON_KERNEL(project_waves, Index2 at, Span3<Vec2> spectrum, float viscosity, float drag) {
    const int side = at.height;
    const Vec2 k = 2 * baton::pi * Vec2(IVec2{at.x, 2 * at.y < side ? at.y : at.y - side});
    // The shortest waves of an even grid run both ways at once, so have no direction.
    const bool shortest = 2 * at.x == side || 2 * at.y == side;
    const float kept = shortest ? 0 : expf(-viscosity * dot(k, k) - drag) / float(side * side);

    Vec2 &x = spectrum[{at.x, at.y, 0}], &y = spectrum[{at.x, at.y, 1}];
    const Vec2 along = (k.x * x + k.y * y) / baton::max(dot(k, k), 1);
    x = kept * (x - k.x * along);
    y = kept * (y - k.y * along);
}

BATON_KERNEL(join_velocity, Index2 at, Span3<const float> planes, Surface<Vec2> velocity) {
    velocity.write(at, {planes[{at.x, at.y, 0}], planes[{at.x, at.y, 1}]});
}

/// The dye has finer cells than the velocity, and the texture's filter bridges the two.
BATON_KERNEL(trace_dye, Index2 at, Texture<Vec2> velocity, Texture<Vec4> dye, float seconds,
             Surface<Vec4> guess) {
    guess.write(at, dye.sample(at.uv() - seconds * velocity.sample(at.uv())));
}

BATON_KERNEL(carry_dye, Index2 at, Texture<Vec2> velocity, Surface<const Vec4> old,
             Texture<Vec4> guess, Surface<const Vec4> guessed, float kept, Brushes brushes,
             float seconds, Surface<Vec4> next) {
    Vec4 dye = kept * corrected(at, seconds * velocity.sample(at.uv()), old, guess, guessed);
    brushes.over(at.uv(), [&](const Brush& brush, float weight) {
        dye = mix(dye, Vec4{brush.colour, 1}, share(brush.ink * weight, seconds));
    });
    // Left to fade for ever, it would reach the tiny numbers on which a CPU crawls.
    next.write(at, dye.w > 1e-6f ? dye : Vec4{0});
}

} // namespace fluid
