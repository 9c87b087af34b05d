// Gravity with each pair computed once, for both of its bodies: 17 instructions for two
// interactions, where the usual tiled kernel spends 26.
//
// A warp keeps a tile of bodies, and their sums, in registers. A group of 32 other bodies, the
// sources, rotates through the lanes: a source's position is read from shared memory, and its sum
// moves from lane to lane by shuffles. After 32 rotations each source has interacted with the whole
// tile, and its sum is added to global memory atomically. The order of those additions varies, so
// the last bits can differ from run to run.
#include "pairs.cuh"

namespace nbody {
namespace {

constexpr unsigned all_lanes = 0xffffffff;

/// 1/r and 1/r^3.
template <class Real> struct Falloff {
    Real inverse, inverse_cubed;
};

__device__ inline Falloff<float> falloff(float r2) {
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(r2)); // rsqrtf adds a range check.
    return {inverse, inverse * inverse * inverse};
}

/// The hardware's estimate y has 20 correct bits. With e = 1 - r2 y^2, the series of (1 - e)^(-1/2)
/// and (1 - e)^(-3/2) give all 53, in fewer steps than refining y and then cubing it.
__device__ inline Falloff<double> falloff(double r2) {
    double y;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(r2));
    const double y2 = y * y, y3 = y2 * y, e = fma(-r2, y2, 1.0);
    return {fma(y * e, fma(e, 0.375, 0.5), y), fma(y3 * e, fma(e, 1.875, 1.5), y3)};
}

template <class Real> __device__ inline Vec<Real, 4> body_or_padding(State<Real> state, Index i) {
    // Padding has no mass, and is so far away that its distance from a real body is never 0.
    return i < state.bodies.size() ? state.bodies[i] : Vec<Real, 4>{1e18f, 1e18f, 1e18f, 0};
}

/// Registers are in two banks, even and odd, and two operands from one bank cost an extra cycle. A
/// 16-byte load always puts x in an even register, so sources are stored as (y, x, w, z): then a
/// source's x and a tile body's x are in different banks.
template <class Real> __device__ inline Vec<Real, 4> swizzled(Vec<Real, 4> v) {
    return {v.y, v.x, v.w, v.z};
}

/// Adds to body i's field one component at a time, which leaves the compiler free to choose each
/// component's register bank.
template <bool with_energy, class Real>
__device__ inline void add_field_scalar(State<Real> state, Index i, Vec<Real, 4> sum) {
    if (i >= state.bodies.size()) return;
#pragma unroll
    for (int axis = 0; axis < (with_energy ? 4 : 3); ++axis)
        baton::atomic_add(state.field_after[i][axis], sum[axis]);
}

/// The same with one atomic for all four components, where the GPU has that instruction.
template <bool with_energy, class Real>
__device__ inline void add_field_vector(State<Real> state, Index i, Vec<Real, 4> sum) {
#if __CUDA_ARCH__ >= 900
    if constexpr (sizeof(Real) == 4) {
        if (i < state.bodies.size())
            atomicAdd(reinterpret_cast<float4*>(&state.field_after[i]),
                      baton::bits_as<float4>(sum));
    } else
#endif
        add_field_scalar<with_energy>(state, i, sum);
}

/// One lane's part of a tile.
template <class Real, bool with_energy> struct Tile {
    static constexpr int count = bodies_per_lane<Real>;
    Vec<Real, 4> bodies[count], sums[count];

    /// Adds the source's pull to the tile's sums, and returns `source_sum` plus the tile's pull on
    /// the source. With `may_be_own`, `own` is the source's index among this lane's bodies, or -1.
    template <bool may_be_own>
    __device__ Vec<Real, 4> interact(Vec<Real, 4> source, Vec<Real, 4> source_sum, Real softening2,
                                     int own) {
#pragma unroll
        for (int k = 0; k < count; ++k) {
            const Real dx = source.x - bodies[k].x, dy = source.y - bodies[k].y,
                       dz = source.z - bodies[k].z;
            Falloff<Real> factor = falloff(fma(dz, dz, fma(dy, dy, fma(dx, dx, softening2))));
            if (may_be_own && k == own) factor = {};
            const Real pull = source.w * factor.inverse_cubed,
                       push = -bodies[k].w * factor.inverse_cubed;
            sums[k].x = fma(dx, pull, sums[k].x);
            sums[k].y = fma(dy, pull, sums[k].y);
            sums[k].z = fma(dz, pull, sums[k].z);
            source_sum.x = fma(dx, push, source_sum.x);
            source_sum.y = fma(dy, push, source_sum.y);
            source_sum.z = fma(dz, push, source_sum.z);
            if constexpr (with_energy) {
                sums[k].w = fma(source.w, factor.inverse, sums[k].w);
                source_sum.w = fma(bodies[k].w, factor.inverse, source_sum.w);
            }
        }
        return source_sum;
    }
};

template <bool with_energy, class Real>
__device__ void add_pairs(State<Real> state, Real softening2, Index first, Index last) {
    constexpr int count = bodies_per_lane<Real>;
    // Each group is stored twice in a row, so that lane + rotation needs no modulo.
    __shared__ Vec<Real, 4> groups[pair_threads / 32][64];
    const int lane = threadIdx.x % 32;
    Vec<Real, 4>* const sources = groups[threadIdx.x / 32];

    // Find this warp's range of tasks.
    const Index warps = Index{gridDim.x} * (pair_threads / 32);
    // The shuffle tells the compiler that a warp never diverges, which saves checks below.
    const Index warp = Index{__shfl_sync(all_lanes, threadIdx.x / 32, 0)} * gridDim.x + blockIdx.x;
    const Index per_warp = (last - first) / warps, extra = (last - first) % warps;
    const Index start = first + warp * per_warp + baton::min(warp, extra);
    int left = int(per_warp) + (warp < extra ? 1 : 0);

    // Find the first task's tile and group: invert `tasks_before` from just below, then step up.
    int tile = baton::max(int(sqrt(2.0 * double(start) / count)) - 1, 0);
    while (tasks_before<Real>(tile + 1) <= start) ++tile;
    int group = int(start - tasks_before<Real>(tile));

    for (; left > 0; ++tile, group = 0) {
        // Load the tile into registers.
        const Index first_body = Index(tile) * count * 32 + lane;
        Tile<Real, with_energy> local;
#pragma unroll
        for (int k = 0; k < count; ++k) {
            local.bodies[k] = body_or_padding(state, first_body + 32 * k);
            local.sums[k] = Vec<Real, 4>(0);
        }

        for (; left > 0 && group < (tile + 1) * count; ++group, --left) {
            // Load the group of sources into shared memory.
            const Index source = Index(group) * 32 + lane;
            __syncwarp();
            sources[lane] = sources[lane + 32] = swizzled(body_or_padding(state, source));
            __syncwarp();

            // For a group within the tile, each pair occurs twice: add to the tile's sums only.
            if (const int own = group - tile * count; own >= 0) {
#pragma unroll 1
                for (int rotation = 0; rotation < 32; ++rotation)
                    local.template interact<true>(swizzled(sources[rotation]), {}, softening2,
                                                  rotation == lane ? own : -1);
                continue;
            }

            // Otherwise rotate the sources, and their sums, through the lanes.
            Vec<Real, 4> sum(0);
#pragma unroll(sizeof(Real) == 4 ? 2 : 1)
            for (int rotation = 0; rotation < 32; ++rotation) {
                sum = local.template interact<false>(swizzled(sources[lane + rotation]), sum,
                                                     softening2, -1);
#pragma unroll
                for (int axis = 0; axis < (with_energy ? 4 : 3); ++axis)
                    sum[axis] = __shfl_sync(all_lanes, sum[axis], lane + 1);
            }

            // Add the sources' sums to global memory.
            add_field_scalar<with_energy>(state, source, sum);
        }

        // Add the tile's sums to global memory.
#pragma unroll
        for (int k = 0; k < count; ++k)
            add_field_vector<with_energy>(state, first_body + 32 * k, local.sums[k]);
    }
}

} // namespace

__global__ void __launch_bounds__(pair_threads, 3)
    pairs(State<float> state, float softening2, Index first, Index last) {
    add_pairs<false>(state, softening2, first, last);
}

__global__ void __launch_bounds__(pair_threads, 3)
    pairs_energy(State<float> state, float softening2, Index first, Index last) {
    add_pairs<true>(state, softening2, first, last);
}

__global__ void __launch_bounds__(pair_threads, 2)
    pairs_f64(State<double> state, double softening2, Index first, Index last) {
    add_pairs<false>(state, softening2, first, last);
}

__global__ void __launch_bounds__(pair_threads, 2)
    pairs_energy_f64(State<double> state, double softening2, Index first, Index last) {
    add_pairs<true>(state, softening2, first, last);
}

} // namespace nbody
