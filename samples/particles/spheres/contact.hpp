// What one step does to one sphere. The element kernel and the tuned one share all of it.
#pragma once

#include "grid.hpp"

namespace particles {

/// The constants of one step, derived from `Physics`.
struct StepParams {
    float radius, dt;
    float spring, damping, shear;
    float rounding_bias;  ///< Adding and then subtracting this rounds to a fixed quantum.
    Vec3 gravity_impulse; ///< What gravity adds to a velocity in one step.
    float max_speed;
    float wall; ///< The furthest that a centre goes along any axis.
    float bounce, bounce_at_rest;
    /// Points along gravity. Its length is the fraction of speed that a resting sphere loses.
    Vec3 floor_friction;
    Vec3 ball_centre, ball_velocity;
    float ball_radius;
};

/// The spring, damping and shear of one contact, as a change of velocity.
/// `normal` points at the other body, and `relative` is that body's velocity as seen from this one.
BATON_FN Vec3 response(const StepParams& params, Vec3 normal, float overlap, Vec3 relative) {
    return relative * (params.damping + params.shear) -
           normal * (params.spring * overlap + params.shear * dot(relative, normal));
}

/// The change of velocity from touching a sphere at `offset`. It is a whole number of quanta, so
/// sums of these are exact: their order, which atomics decide, cannot change the result.
BATON_FN Vec3 contact(const StepParams& params, Vec3 offset, Vec4 velocity, Vec4 other_velocity) {
    // Coincident centres have no normal, so pick one that is opposite for the two spheres.
    if (dot(offset, offset) < 1e-30f)
        offset = Vec3{1e-12f} * (id_of(velocity) < id_of(other_velocity) ? 1.0f : -1.0f);
    const float squared = dot(offset, offset), inverse = baton::inverse_sqrt(squared);
    const Vec3 change = response(params, offset * inverse, 2 * params.radius - squared * inverse,
                                 other_velocity.xyz() - velocity.xyz());
    return (change + params.rounding_bias) - params.rounding_bias;
}

BATON_FN Vec3 ball_contact(const StepParams& params, Vec3 position, Vec3 velocity) {
    const Vec3 offset = params.ball_centre - position;
    const float reach = params.ball_radius + params.radius, squared = dot(offset, offset);
    if (params.ball_radius == 0 || squared >= reach * reach) return {};
    const float distance = sqrtf(squared) + 1e-12f;
    // A mouse can put the ball anywhere at once, so its push is limited to what a sphere can give.
    return response(params, offset / distance, baton::min(reach - distance, params.radius),
                    params.ball_velocity - velocity);
}

/// Adds the contacts' sum, the ball and gravity; moves; and reflects at the walls.
BATON_FN void integrate(const StepParams& params, const Grid& grid, const Moved& moved,
                        Uint32* blown_up, Index i, Vec4 position, Vec4 velocity, Vec3 contacts) {
    // Update the velocity.
    const Vec3 before = position.xyz();
    Vec3 v = velocity.xyz() + contacts + ball_contact(params, before, velocity.xyz()) +
             params.gravity_impulse;

    // Limit the speed. A diverging run would first pack all spheres into the corners' few cells,
    // where a step is very slow, so crossing the box in one step already counts as blowing up.
    const float squared = dot(v, v);
    if (!(squared * params.dt * params.dt < 4)) {
        *blown_up = 1;
        v = {};
    } else if (squared > params.max_speed * params.max_speed) {
        v *= params.max_speed * baton::inverse_sqrt(squared);
    }

    // Move, and bounce off the walls or rest against them.
    const Vec3 free = before + v * params.dt, after = clamp(free, -params.wall, params.wall);
    float kept = 1;
    v = baton::per_component<float, 3>([&](int axis) {
        if (after[axis] == free[axis]) return v[axis];
        if (after[axis] != before[axis]) return -v[axis] * params.bounce;
        if (params.floor_friction[axis] * after[axis] > 0)
            kept *= 1 - fabsf(params.floor_friction[axis]);
        return -v[axis] * params.bounce_at_rest;
    });
    moved.put(grid, i, {after, position.w}, {v * kept, velocity.w});
}

} // namespace particles
