// The tuned twin of `gravity`, which works out each pair once. See pairs.cu.
#pragma once

#include "gravity.cuh"

namespace nbody {

/// A warp holds a tile: this many bodies in each lane's registers.
template <class Real> inline constexpr int bodies_per_lane = sizeof(Real) == 4 ? 12 : 8;
inline constexpr unsigned pair_threads = 128;

/// The unit of work is a meeting of one tile with a group of 32 bodies. Tile t meets the groups of
/// tiles 0 to t, and meetings are numbered in that order. Gives how many come before tile t's.
template <class Real> BATON_FN constexpr Index meetings_before(Index tile) {
    return bodies_per_lane<Real> * (tile * (tile + 1) / 2);
}

template <class Real> BATON_FN constexpr Index meetings_among(Index bodies) {
    const Index tiles = baton::divide_up(bodies, 32 * bodies_per_lane<Real>);
    return meetings_before<Real>(tiles - 1) + baton::divide_up(bodies, 32);
}

// The warps of a launch share the meetings from `first` up to `last` evenly. Only the kernels with
// "energy" add up the potential, which costs a tenth more.
BATON_CUDA_KERNEL(pairs, State<float> state, float softening2, Index first, Index last);
BATON_CUDA_KERNEL(pairs_energy, State<float> state, float softening2, Index first, Index last);
BATON_CUDA_KERNEL(pairs_f64, State<double> state, double softening2, Index first, Index last);
BATON_CUDA_KERNEL(pairs_energy_f64, State<double> state, double softening2, Index first,
                  Index last);

} // namespace nbody
