// What one step does to one sphere. The element kernel and the tuned one share all of it.
#pragma once

#include "grid.hpp"

namespace particles {

/// `Physics`, worked out for one step.
struct Rules {
    float radius, dt;
    float spring, damping, shear;
    float rounder; ///< Adding this and taking it away rounds to a fixed quantum.
    Vec3 fall;     ///< What gravity adds to a velocity.
    float top_speed;
    float wall; ///< The furthest that a centre goes along any axis.
    float bounce, bounce_at_rest;
    Vec3 grip; ///< Along gravity. The share of its speed that the floor takes from what lies on it.
    Vec3 ball_centre, ball_velocity;
    float ball_radius;
};

/// `normal` points at the other body, and `relative` is that body's velocity as seen from this one.
BATON_FN Vec3 response(const Rules& rules, Vec3 normal, float overlap, Vec3 relative) {
    return relative * (rules.damping + rules.shear) -
           normal * (rules.spring * overlap + rules.shear * dot(relative, normal));
}

/// The change of velocity from touching a sphere at `offset`. It is a whole number of quanta, so
/// sums of these are exact: their order, which atomics decide, cannot change the result.
BATON_FN Vec3 contact(const Rules& rules, Vec3 offset, Vec4 velocity, Vec4 other_velocity) {
    if (dot(offset, offset) < 1e-30f) // With no line between them, any will do that both agree on.
        offset = Vec3{1e-12f} * (number_of(velocity) < number_of(other_velocity) ? 1.0f : -1.0f);
    const float squared = dot(offset, offset), inverse = baton::inverse_sqrt(squared);
    const Vec3 change = response(rules, offset * inverse, 2 * rules.radius - squared * inverse,
                                 other_velocity.xyz() - velocity.xyz());
    return (change + rules.rounder) - rules.rounder;
}

BATON_FN Vec3 ball_contact(const Rules& rules, Vec3 position, Vec3 velocity) {
    const Vec3 offset = rules.ball_centre - position;
    const float reach = rules.ball_radius + rules.radius, squared = dot(offset, offset);
    if (rules.ball_radius == 0 || squared >= reach * reach) return {};
    const float distance = sqrtf(squared) + 1e-12f;
    // A mouse can put the ball anywhere at once, so its push is limited to what a sphere can give.
    return response(rules, offset / distance, baton::min(reach - distance, rules.radius),
                    rules.ball_velocity - velocity);
}

/// Adds the contacts' sum, the ball and gravity; moves; and reflects at the walls.
BATON_FN void move_on(const Rules& rules, const Grid& grid, const Moved& moved, Uint32* blown_up,
                      Index i, Vec4 position, Vec4 velocity, Vec3 contacts) {
    const Vec3 before = position.xyz();
    Vec3 v = velocity.xyz() + contacts + ball_contact(rules, before, velocity.xyz()) + rules.fall;
    // Speeds on their way to infinity would first drive all into the corners, and so into a few
    // cells, where a step takes ages. Crossing the box in one step is sign enough.
    const float squared = dot(v, v);
    if (!(squared * rules.dt * rules.dt < 4)) {
        *blown_up = 1;
        v = {};
    } else if (squared > rules.top_speed * rules.top_speed) {
        v *= rules.top_speed * baton::inverse_sqrt(squared);
    }
    const Vec3 free = before + v * rules.dt, after = clamp(free, -rules.wall, rules.wall);
    float kept = 1;
    v = baton::per_component<float, 3>([&](int axis) {
        if (after[axis] == free[axis]) return v[axis];
        if (after[axis] != before[axis]) return -v[axis] * rules.bounce;
        if (rules.grip[axis] * after[axis] > 0) kept *= 1 - fabsf(rules.grip[axis]);
        return -v[axis] * rules.bounce_at_rest;
    });
    moved.put(grid, i, {after, position.w}, {v * kept, velocity.w});
}

} // namespace particles
