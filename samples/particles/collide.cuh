// A step is `collide`, a scan of the cells' counts, and `sort_by_cell`.
#pragma once

#include "contact.hpp"
#include "placement.hpp"

namespace particles {

BATON_KERNEL(place_spheres, Index i, Placement placement, Index first, float poured, Grid grid,
             Moved moved) {
    const auto number = Uint32(first + i);
    moved.put(grid, number, placement.position(number, poured),
              {placement.velocity(), baton::bits_as<float>(number)});
}

BATON_KERNEL(adopt_spheres, Index i, Grid grid, Moved moved) {
    moved.put(grid, i, moved.positions[i], moved.velocities[i]);
}

/// Also clears the counts for the next step.
BATON_KERNEL(sort_by_cell, Index i, Grid grid, Moved moved, Sorted sorted) {
    const Vec4 position = moved.positions[i], velocity = moved.velocities[i];
    const Uint32 rank = moved.ranks[i];
    const IVec3 at = grid.steps(position.xyz());
    const Uint32 cell = grid.cell(at), place = sorted.starts[cell] + rank;
    sorted.positions[place] = position;
    sorted.velocities[place] = velocity;
    sorted.sketches[place] = Grid::sketch(at);
    if (rank == 0) moved.counts[cell] = 0;
}

BATON_KERNEL(collide, Index i, Rules rules, Grid grid, Sorted all, Moved moved, Uint32* blown_up) {
    const Vec4 position = all.positions[i], velocity = all.velocities[i];
    Vec3 sum{};
    for_each_touching(grid, all, i, 2 * rules.radius, [&](Uint32 j) {
        sum += contact(rules, all.positions[j].xyz() - position.xyz(), velocity, all.velocities[j]);
    });
    move_on(rules, grid, moved, blown_up, i, position, velocity, sum);
}

/// The tuned twins of `collide`. A block has `tuned_width` spheres in x. In the second, it also has
/// three threads in y for each of them, which keeps a large GPU busy when the spheres are few.
inline constexpr unsigned tuned_width = 128;
BATON_CUDA_KERNEL(collide_tuned, Uint32 count, Rules rules, Grid grid, Sorted all, Moved moved,
                  Uint32* blown_up);
BATON_CUDA_KERNEL(collide_in_threes, Uint32 count, Rules rules, Grid grid, Sorted all, Moved moved,
                  Uint32* blown_up);

// These write by number, so that sums over them are repeatable too.
BATON_KERNEL(sphere_energies, Index i, Sorted all, Span<float> energies) {
    const Vec4 velocity = all.velocities[i];
    energies[number_of(velocity)] = dot(velocity.xyz(), velocity.xyz()) / 2;
}

BATON_KERNEL(sphere_overlaps, Index i, float radius, Grid grid, Sorted all, Span<float> overlaps,
             Span<float> contacts) {
    float sum = 0, touching = 0;
    for_each_touching(grid, all, i, 2 * radius, [&](Uint32 j) {
        sum += 2 - length(all.positions[j].xyz() - all.positions[i].xyz()) / radius;
        touching += 1;
    });
    overlaps[number_of(all.velocities[i])] = sum;
    contacts[number_of(all.velocities[i])] = touching;
}

} // namespace particles
