// One leapfrog step as element kernels: drift, add up gravity, kick. G is 1.
// Each is compiled twice, with `Real` as float and as double.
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

/// Moves a body at its half-kicked velocity. The stored velocity does not change until `kick`, so
/// an unfinished step can be undone by a drift with `direction` -1.
BATON_REAL_KERNEL(drift, Index i, State<Real> state, Real dt, Real direction) {
    const Vec<Real, 3> velocity = state.velocities[i] + state.field_before[i].xyz() * (dt / 2);
    const Vec<Real, 4> body = state.bodies[i];
    state.bodies[i] = {body.xyz() + velocity * (direction * dt), body.w};
    state.field_after[i] = Vec<Real, 4>(0);
}

/// Sources are summed in groups of this many, and each group's sum is added to the total. That
/// keeps rounding errors small, and the order of additions the same however a step is split into
/// launches.
inline constexpr Index sources_per_sum = 256;

/// Adds the gravity of the groups of sources from `first` up to `last` to body i's field.
BATON_REAL_KERNEL(gravity, Index i, State<Real> state, Real softening2, Index first, Index last) {
    const Vec<Real, 4> self = state.bodies[i];
    Vec<Real, 4> field = state.field_after[i];
    for (Index group = first; group < last; ++group) {
        // Find the group's sources, and whether body i is one of them.
        const Index start = group * sources_per_sum;
        const Vec<Real, 4>* const sources = &state.bodies[start];
        const int count = int(baton::min(sources_per_sum, state.bodies.size() - start));
        const int own = i - start < sources_per_sum ? int(i - start) : -1;

        // Sum their acceleration and potential, leaving out body i.
        Real x = 0, y = 0, z = 0, potential = 0;
        BATON_SIMD_SUM(x, y, z, potential)
        for (int j = 0; j < count; ++j) {
            const Real dx = sources[j].x - self.x, dy = sources[j].y - self.y,
                       dz = sources[j].z - self.z;
            const Real inverse = baton::inverse_sqrt(dx * dx + dy * dy + dz * dz + softening2);
            const Real inverse_r = j == own ? 0 : inverse;
            const Real m_over_r = sources[j].w * inverse_r;
            const Real m_over_r3 = m_over_r * inverse_r * inverse_r;
            x += dx * m_over_r3;
            y += dy * m_over_r3;
            z += dz * m_over_r3;
            potential += m_over_r;
        }
        field += Vec<Real, 4>{x, y, z, potential};
    }
    state.field_after[i] = field;
}

/// Applies both of the step's half kicks.
BATON_REAL_KERNEL(kick, Index i, State<Real> state, Real dt) {
    state.velocities[i] += (state.field_before[i].xyz() + state.field_after[i].xyz()) * (dt / 2);
}

/// One partial sum of the bodies' kinetic and potential energy, in double precision.
BATON_REAL_KERNEL(energy, Index part, State<Real> state, Span<baton::DVec2> sums) {
    baton::DVec2 sum{};
    for (Index i = part; i < state.bodies.size(); i += sums.size()) {
        const baton::DVec4 body(state.bodies[i]);
        const baton::DVec3 velocity(state.velocities[i]);
        sum += body.w / 2 * baton::DVec2{dot(velocity, velocity), -double(state.field_before[i].w)};
        sum += dot(body, baton::DVec4(0)); // Makes the sum NaN if the position is not finite.
    }
    sums[part] = sum;
}

/// From simulation space to world space, where any system is about a unit across and horizontal.
struct ModelTransform {
    baton::Vec3 centre;
    baton::Mat3 rotate_and_scale;
    float speed_scale;
};

/// Writes each body's position in world space, and its scaled speed in w.
BATON_REAL_KERNEL(place_stars, Index i, State<Real> state, Span<baton::Vec4> stars,
                  ModelTransform model) {
    stars[i] = {model.rotate_and_scale * (baton::Vec3(state.bodies[i].xyz()) - model.centre),
                model.speed_scale * length(baton::Vec3(state.velocities[i]))};
}

} // namespace nbody
