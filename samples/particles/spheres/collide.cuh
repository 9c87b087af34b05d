// A step is `collide`, a scan of the cells' counts, and `sort_by_cell`.
#pragma once

#include "contact.hpp"
#include "placement.hpp"

namespace particles {

/// Creates the spheres with ids from `first` on.
BATON_KERNEL(place_spheres, Index i, Placement placement, Index first, float poured, Grid grid,
             Moved moved) {
    const auto id = Uint32(first + i);
    moved.put(grid, id, placement.position(id, poured),
              {placement.velocity(), baton::bits_as<float>(id)});
}

/// Counts spheres that the host has uploaded into their cells.
BATON_KERNEL(adopt_spheres, Index i, Grid grid, Moved moved) {
    moved.put(grid, i, moved.positions[i], moved.velocities[i]);
}

/// The scatter of a counting sort. Also clears the counts for the next step.
BATON_KERNEL(sort_by_cell, Index i, Grid grid, Moved moved, Sorted sorted) {
    const Vec4 position = moved.positions[i], velocity = moved.velocities[i];
    const Uint32 rank = moved.ranks[i];
    const IVec3 at = grid.quantise(position.xyz());
    const Uint32 cell = grid.cell(at), slot = sorted.starts[cell] + rank;
    sorted.positions[slot] = position;
    sorted.velocities[slot] = velocity;
    sorted.packed[slot] = Grid::pack(at);
    if (rank == 0) moved.counts[cell] = 0;
}

/// Sums a sphere's contacts with its neighbours, and moves it.
BATON_KERNEL(collide, Index i, StepParams params, Grid grid, Sorted all, Moved moved,
             Uint32* blown_up) {
    const Vec4 position = all.positions[i], velocity = all.velocities[i];
    Vec3 sum{};
    for_each_touching(grid, all, i, 2 * params.radius, [&](Uint32 j) {
        sum +=
            contact(params, all.positions[j].xyz() - position.xyz(), velocity, all.velocities[j]);
    });
    integrate(params, grid, moved, blown_up, i, position, velocity, sum);
}

/// The tuned versions of `collide`. A block has `tuned_width` spheres in x. In the second, it also
/// has three threads in y for each of them, which keeps a large GPU busy when the spheres are few.
inline constexpr unsigned tuned_width = 128;
BATON_CUDA_KERNEL(collide_tuned, Uint32 count, StepParams params, Grid grid, Sorted all,
                  Moved moved, Uint32* blown_up);
BATON_CUDA_KERNEL(collide_in_threes, Uint32 count, StepParams params, Grid grid, Sorted all,
                  Moved moved, Uint32* blown_up);

// These write in the order of the spheres' ids, so that sums over the results are repeatable too.
BATON_KERNEL(sphere_energies, Index i, Sorted all, Span<float> energies) {
    const Vec4 velocity = all.velocities[i];
    energies[id_of(velocity)] = dot(velocity.xyz(), velocity.xyz()) / 2;
}

BATON_KERNEL(sphere_overlaps, Index i, float radius, Grid grid, Sorted all, Span<float> overlaps,
             Span<float> contacts) {
    float sum = 0, touching = 0;
    for_each_touching(grid, all, i, 2 * radius, [&](Uint32 j) {
        sum += 2 - length(all.positions[j].xyz() - all.positions[i].xyz()) / radius;
        touching += 1;
    });
    overlaps[id_of(all.velocities[i])] = sum;
    contacts[id_of(all.velocities[i])] = touching;
}

} // namespace particles
