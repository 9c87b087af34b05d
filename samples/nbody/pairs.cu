// Gravity with each pair worked out once, for both of its bodies: 17 instructions for two
// interactions, where the usual tiled kernel spends 26.
//
// A warp keeps a tile of bodies, and their sums, in registers. A group of 32 visitors goes round
// the lanes: a visitor's position comes from shared memory, and its sum travels with it by
// shuffles. After 32 turns each has met the whole tile, and its sum is added to memory atomically.
// The order of those additions varies, so the last bits can differ from run to run.
#include "pairs.cuh"

namespace nbody {
namespace {

constexpr unsigned all_lanes = 0xffffffff;

/// 1/r and 1/r^3.
template <class Real> struct Falloff {
    Real first, third;
};

__device__ inline Falloff<float> falloff(float r2) {
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(r2)); // rsqrtf adds a range check.
    return {inverse, inverse * inverse * inverse};
}

/// The hardware's guess y has 20 good bits. With e = 1 - r2 y^2, the series of (1 - e)^(-1/2) and
/// (1 - e)^(-3/2) give all 53, in fewer steps than refining y and then cubing it.
__device__ inline Falloff<double> falloff(double r2) {
    double y;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(r2));
    const double y2 = y * y, y3 = y2 * y, e = fma(-r2, y2, 1.0);
    return {fma(y * e, fma(e, 0.375, 0.5), y), fma(y3 * e, fma(e, 1.875, 1.5), y3)};
}

template <class Real> __device__ inline Vec<Real, 4> body_or_padding(State<Real> state, Index i) {
    // Weightless, and so far away that it meets no real body at distance 0.
    return i < state.bodies.size() ? state.bodies[i] : Vec<Real, 4>{1e18f, 1e18f, 1e18f, 0};
}

/// Registers lie in two banks, even and odd, and two operands from one bank cost an extra cycle.
/// A 16-byte load always puts x in an even one, so visitors are stored with neighbours swapped:
/// then a visitor's x and a held body's x are in different banks.
template <class Real> __device__ inline Vec<Real, 4> swapped(Vec<Real, 4> v) {
    return {v.y, v.x, v.w, v.z};
}

/// A number at a time, which leaves the compiler free to choose each one's register bank.
template <bool energy, class Real>
__device__ inline void add_to_visitor(State<Real> state, Index i, Vec<Real, 4> sum) {
    if (i >= state.bodies.size()) return;
#pragma unroll
    for (int axis = 0; axis < (energy ? 4 : 3); ++axis)
        baton::atomic_add(state.field_after[i][axis], sum[axis]);
}

/// All four at once, where the GPU can.
template <bool energy, class Real>
__device__ inline void add_to_held(State<Real> state, Index i, Vec<Real, 4> sum) {
#if __CUDA_ARCH__ >= 900
    if constexpr (sizeof(Real) == 4) {
        if (i < state.bodies.size())
            atomicAdd(reinterpret_cast<float4*>(&state.field_after[i]),
                      baton::bits_as<float4>(sum));
    } else
#endif
        add_to_visitor<energy>(state, i, sum);
}

/// One lane's part of a tile.
template <class Real, bool energy> struct Tile {
    static constexpr int count = bodies_per_lane<Real>;
    Vec<Real, 4> bodies[count], sums[count];

    /// Adds the visitor's pull to the tile's sums and gives `visitor_sum` with the tile's pull on
    /// it. `own` is the visitor's place among this lane's bodies, if `may_be_own`.
    template <bool may_be_own>
    __device__ Vec<Real, 4> meet(Vec<Real, 4> visitor, Vec<Real, 4> visitor_sum, Real softening2,
                                 int own) {
#pragma unroll
        for (int k = 0; k < count; ++k) {
            const Real dx = visitor.x - bodies[k].x, dy = visitor.y - bodies[k].y,
                       dz = visitor.z - bodies[k].z;
            Falloff<Real> by = falloff(fma(dz, dz, fma(dy, dy, fma(dx, dx, softening2))));
            if (may_be_own && k == own) by = {};
            const Real pull = visitor.w * by.third, push = -bodies[k].w * by.third;
            sums[k].x = fma(dx, pull, sums[k].x);
            sums[k].y = fma(dy, pull, sums[k].y);
            sums[k].z = fma(dz, pull, sums[k].z);
            visitor_sum.x = fma(dx, push, visitor_sum.x);
            visitor_sum.y = fma(dy, push, visitor_sum.y);
            visitor_sum.z = fma(dz, push, visitor_sum.z);
            if constexpr (energy) {
                sums[k].w = fma(visitor.w, by.first, sums[k].w);
                visitor_sum.w = fma(bodies[k].w, by.first, visitor_sum.w);
            }
        }
        return visitor_sum;
    }
};

template <bool energy, class Real>
__device__ void add_pairs(State<Real> state, Real softening2, Index first, Index last) {
    constexpr int count = bodies_per_lane<Real>;
    // Each group is there twice over, so that lane + turn needs no wrapping.
    __shared__ Vec<Real, 4> groups[pair_threads / 32][64];
    const int lane = threadIdx.x % 32;
    Vec<Real, 4>* const visitors = groups[threadIdx.x / 32];

    const Index warps = Index{gridDim.x} * (pair_threads / 32);
    // The shuffle tells the compiler that a warp never diverges, which spares checks below.
    const Index warp = Index{__shfl_sync(all_lanes, threadIdx.x / 32, 0)} * gridDim.x + blockIdx.x;
    const Index each = (last - first) / warps, spare = (last - first) % warps;
    const Index start = first + warp * each + baton::min(warp, spare);
    int left = int(each) + (warp < spare ? 1 : 0);

    // The root of meetings_before, from just below, then exactly.
    int tile = baton::max(int(sqrt(2.0 * double(start) / count)) - 1, 0);
    while (meetings_before<Real>(tile + 1) <= start) ++tile;
    int group = int(start - meetings_before<Real>(tile));

    for (; left > 0; ++tile, group = 0) {
        const Index mine = Index(tile) * count * 32 + lane;
        Tile<Real, energy> held;
#pragma unroll
        for (int k = 0; k < count; ++k) {
            held.bodies[k] = body_or_padding(state, mine + 32 * k);
            held.sums[k] = Vec<Real, 4>(0);
        }

        for (; left > 0 && group < (tile + 1) * count; ++group, --left) {
            const Index visitor = Index(group) * 32 + lane;
            __syncwarp();
            visitors[lane] = visitors[lane + 32] = swapped(body_or_padding(state, visitor));
            __syncwarp();

            if (const int own = group - tile * count; own >= 0) {
                // Within the tile each pair comes up twice, so only the tile's side is kept.
#pragma unroll 1
                for (int turn = 0; turn < 32; ++turn)
                    held.template meet<true>(swapped(visitors[turn]), {}, softening2,
                                             turn == lane ? own : -1);
                continue;
            }
            Vec<Real, 4> sum(0);
#pragma unroll(sizeof(Real) == 4 ? 2 : 1)
            for (int turn = 0; turn < 32; ++turn) {
                sum =
                    held.template meet<false>(swapped(visitors[lane + turn]), sum, softening2, -1);
#pragma unroll
                for (int axis = 0; axis < (energy ? 4 : 3); ++axis)
                    sum[axis] = __shfl_sync(all_lanes, sum[axis], lane + 1);
            }
            add_to_visitor<energy>(state, visitor, sum);
        }

#pragma unroll
        for (int k = 0; k < count; ++k) add_to_held<energy>(state, mine + 32 * k, held.sums[k]);
    }
}

} // namespace

#define NBODY_PAIRS(name, Real, energy)                                                            \
    __global__ void __launch_bounds__(pair_threads, sizeof(Real) == 4 ? 3 : 2)                     \
        name(State<Real> state, Real softening2, Index first, Index last) {                        \
        add_pairs<energy>(state, softening2, first, last);                                         \
    }

NBODY_PAIRS(pairs, float, false)
NBODY_PAIRS(pairs_energy, float, true)
NBODY_PAIRS(pairs_f64, double, false)
NBODY_PAIRS(pairs_energy_f64, double, true)

} // namespace nbody
