// Sums across a warp and across a block, for nvcc only.
#pragma once

#include <kernels/draw/splats/tuned.cuh>

namespace baton::detail {

constexpr Uint32 whole_warp = ~0u;
constexpr int splat_warps = splat_threads / 32;

__device__ inline int lane_index() {
    return threadIdx.x % 32;
}

__device__ inline Uint32 lanes_before() {
    return (1u << lane_index()) - 1;
}

template <class T> __device__ T warp_sum(T value) {
#pragma unroll
    for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(whole_warp, value, step);
    return value;
}

/// The sum up to and including this lane.
__device__ inline Uint32 warp_scan(Uint32 value) {
#pragma unroll
    for (int step = 1; step < 32; step *= 2)
        if (const Uint32 before = __shfl_up_sync(whole_warp, value, step); lane_index() >= step)
            value += before;
    return value;
}

struct BlockSums {
    Uint32 before, all;
};

/// There must be a barrier between two calls.
__device__ inline BlockSums block_scan(Uint32 value) {
    // Aligned, or the wide loads of it would also cover a variable that another thread writes.
    alignas(16) __shared__ Uint32 of_warps[splat_warps];
    const Uint32 in_warp = warp_scan(value);
    if (lane_index() == 31) of_warps[threadIdx.x / 32] = in_warp;
    __syncthreads();
    BlockSums sums{in_warp - value, 0};
#pragma unroll
    for (int warp = 0; warp < splat_warps; ++warp) {
        sums.before += warp < int(threadIdx.x / 32) ? of_warps[warp] : 0;
        sums.all += of_warps[warp];
    }
    return sums;
}

/// Blocks take the parts of a list in order, so that none waits for a part that has not begun.
__device__ inline Uint32 take_part(Uint32& turns) {
    __shared__ Uint32 part;
    __syncthreads();
    if (threadIdx.x == 0) part = atomicAdd(&turns, 1);
    __syncthreads();
    return part;
}

/// A running sum over parts, by decoupled look-back (Merrill and Garland, 2016). Each part first
/// posts its own amount, and later the sum up to itself, at which those after it can stop.
struct RunningSum {
    static constexpr Uint32 is_own = 1u << 30, is_total = 1u << 31, amount_mask = is_own - 1;

    volatile Uint32* words;
    Uint32 stride;

    __device__ void post(Uint32 part, Uint32 amount) const {
        words[part * stride] = amount | is_own;
    }

    /// For one thread.
    __device__ Uint32 sum_before(Uint32 part, Uint32 amount) const {
        constexpr int window = 4; // Read together, so that their delays overlap.
        Uint32 sum = 0, last = is_own;
        for (int next = int(part) - 1; last < is_total; last |= is_own) {
            Uint32 seen[window];
#pragma unroll
            for (int k = 0; k < window; ++k) seen[k] = word(next - k);
#pragma unroll
            for (int k = 0; k < window; ++k) {
                const bool goes_on = int(last) > 0;
                last = goes_on ? seen[k] : last;
                sum += goes_on ? last : 0;
                next -= goes_on && last != 0;
            }
        }
        return finish(part, sum & amount_mask, amount);
    }

    /// For a whole warp, which reads 32 parts at once.
    __device__ Uint32 warp_sum_before(Uint32 part, Uint32 amount) const {
        Uint32 sum = 0;
        for (int next = int(part) - 1, totals = 0; totals == 0; next -= 32) {
            Uint32 seen;
            do seen = word(next - lane_index());
            while (__any_sync(whole_warp, seen == 0));
            totals = int(__ballot_sync(whole_warp, seen >= is_total));
            if ((totals & lanes_before()) == 0) sum += seen & amount_mask;
        }
        return finish(part, warp_sum(sum), amount);
    }

    __device__ Uint32 word(int part) const { return part >= 0 ? words[part * stride] : +is_total; }
    __device__ Uint32 finish(Uint32 part, Uint32 sum, Uint32 amount) const {
        words[part * stride] = (sum + amount) | is_total;
        return sum;
    }
};

} // namespace baton::detail
