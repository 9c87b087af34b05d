// The tuned version of `gravity`, which computes each pair once. See pairs.cu.
#pragma once

#include "gravity.cuh"

namespace nbody {

/// A warp holds a tile: this many bodies in each lane's registers.
template <class Real> inline constexpr int bodies_per_lane = sizeof(Real) == 4 ? 12 : 8;
inline constexpr unsigned pair_threads = 128;

/// A task is all the pairs between one tile and one group of 32 bodies. Tile t has a task for each
/// group in tiles 0 to t, and tasks are numbered in that order. Returns tile t's first number.
template <class Real> BATON_FN constexpr Index tasks_before(Index tile) {
    return bodies_per_lane<Real> * (tile * (tile + 1) / 2);
}

template <class Real> BATON_FN constexpr Index task_count(Index bodies) {
    const Index tiles = baton::divide_up(bodies, 32 * bodies_per_lane<Real>);
    return tasks_before<Real>(tiles - 1) + baton::divide_up(bodies, 32);
}

// The warps of a launch share the tasks from `first` up to `last` evenly. Only `pairs_energy` adds
// up the potential, which costs a tenth more.
BATON_REAL_CUDA_KERNEL(pairs, State<Real> state, Real softening2, Index first, Index last);
BATON_REAL_CUDA_KERNEL(pairs_energy, State<Real> state, Real softening2, Index first, Index last);

} // namespace nbody
