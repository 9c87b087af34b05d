// One leapfrog step as element kernels: drift, then the forces, then kick. Masses are stored times
// G. Each is compiled twice, with `Real` as float and as double.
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

    BATON_FN baton::Mat4 matrix() const {
        const baton::Mat3& m = rotate_and_scale;
        return {baton::Vec4{m[0], 0}, baton::Vec4{m[1], 0}, baton::Vec4{m[2], 0},
                baton::Vec4{m * -centre, 1}};
    }
};

/// Writes each body's position in world space, and its scaled speed in w.
BATON_REAL_KERNEL(place_stars, Index i, State<Real> state, Span<baton::Vec4> stars,
                  ModelTransform model) {
    stars[i] = {model.rotate_and_scale * (baton::Vec3(state.bodies[i].xyz()) - model.centre),
                model.speed_scale * length(baton::Vec3(state.velocities[i]))};
}

} // namespace nbody
