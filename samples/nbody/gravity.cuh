// One leapfrog step as element kernels: drift, add up gravity, kick. G is 1.
#pragma once

#include <baton/kernel.hpp>

namespace nbody {

using baton::Index;
using baton::Span;
using baton::Vec;

/// All that the simulation keeps: 60 bytes a body in single precision.
template <class Real> struct State {
    Span<Vec<Real, 4>> bodies; ///< Position and mass.
    Span<Vec<Real, 3>> velocities;
    /// Acceleration, and minus the potential, at the start of the step and at its end.
    Span<Vec<Real, 4>> field_before, field_after;
};

/// Moves at the half-kicked velocity. The velocity itself stays until `kick`, so that a step which
/// is cut short can be undone by a drift with `direction` -1.
template <class Real>
BATON_FN void drift_body(Index i, State<Real> state, Real dt, Real direction) {
    const Vec<Real, 3> velocity = state.velocities[i] + state.field_before[i].xyz() * (dt / 2);
    const Vec<Real, 4> body = state.bodies[i];
    state.bodies[i] = {body.xyz() + velocity * (direction * dt), body.w};
    state.field_after[i] = Vec<Real, 4>(0);
}

template <class Real> BATON_FN void kick_body(Index i, State<Real> state, Real dt) {
    state.velocities[i] += (state.field_before[i].xyz() + state.field_after[i].xyz()) * (dt / 2);
}

/// Sums run over this many bodies, then join the total. That keeps rounding errors small, and the
/// order of additions the same however a step is split into launches.
inline constexpr Index sources_per_sum = 256;

/// Adds the pull of the groups of sources from `first` up to `last` to body i.
template <class Real>
BATON_FN void add_gravity(Index i, State<Real> state, Real softening2, Index first, Index last) {
    const Vec<Real, 4> self = state.bodies[i];
    Vec<Real, 4> field = state.field_after[i];
    for (Index group = first; group < last; ++group) {
        const Index start = group * sources_per_sum;
        const Vec<Real, 4>* const sources = &state.bodies[start];
        const int count = int(baton::min(sources_per_sum, state.bodies.size() - start));
        const int own = i - start < sources_per_sum ? int(i - start) : -1;
        Real x = 0, y = 0, z = 0, depth = 0;
        BATON_SIMD_SUM(x, y, z, depth)
        for (int j = 0; j < count; ++j) {
            const Real dx = sources[j].x - self.x, dy = sources[j].y - self.y,
                       dz = sources[j].z - self.z;
            const Real inverse = baton::inverse_sqrt(dx * dx + dy * dy + dz * dz + softening2);
            const Real nearness = j == own ? 0 : inverse;
            const Real well = sources[j].w * nearness, pull = well * nearness * nearness;
            x += dx * pull;
            y += dy * pull;
            z += dz * pull;
            depth += well;
        }
        field += Vec<Real, 4>{x, y, z, depth};
    }
    state.field_after[i] = field;
}

/// Kinetic and potential energy of one share of the bodies, in double precision.
template <class Real>
BATON_FN void add_up_energy(Index share, State<Real> state, Span<baton::DVec2> sums) {
    baton::DVec2 sum{};
    for (Index i = share; i < state.bodies.size(); i += sums.size()) {
        const baton::DVec4 body(state.bodies[i]);
        const baton::DVec3 velocity(state.velocities[i]);
        sum += body.w / 2 * baton::DVec2{dot(velocity, velocity), -double(state.field_before[i].w)};
        sum += dot(body, baton::DVec4(0)); // Not a number, if the position is not finite.
    }
    sums[share] = sum;
}

/// Where `place_stars` puts the system, so that any is about a unit across and lies flat.
struct Placement {
    baton::Vec3 centre;
    baton::Mat3 turn;
    float per_speed;
};

template <class Real>
BATON_FN void place_star(Index i, State<Real> state, Span<baton::Vec4> stars, Placement place) {
    stars[i] = {place.turn * (baton::Vec3(state.bodies[i].xyz()) - place.centre),
                place.per_speed * length(baton::Vec3(state.velocities[i]))};
}

#define NBODY_KERNELS(Real, suffix)                                                                \
    BATON_KERNEL(drift##suffix, Index i, State<Real> state, Real dt, Real direction) {             \
        drift_body(i, state, dt, direction);                                                       \
    }                                                                                              \
    BATON_KERNEL(gravity##suffix, Index i, State<Real> state, Real softening2, Index first,        \
                 Index last) {                                                                     \
        add_gravity(i, state, softening2, first, last);                                            \
    }                                                                                              \
    BATON_KERNEL(kick##suffix, Index i, State<Real> state, Real dt) {                              \
        kick_body(i, state, dt);                                                                   \
    }                                                                                              \
    BATON_KERNEL(energy##suffix, Index share, State<Real> state, Span<baton::DVec2> sums) {        \
        add_up_energy(share, state, sums);                                                         \
    }                                                                                              \
    BATON_KERNEL(place_stars##suffix, Index i, State<Real> state, Span<baton::Vec4> stars,         \
                 Placement place) {                                                                \
        place_star(i, state, stars, place);                                                        \
    }

NBODY_KERNELS(float, )
NBODY_KERNELS(double, _f64)

#undef NBODY_KERNELS

} // namespace nbody
