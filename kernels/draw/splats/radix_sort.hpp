// A pass of a radix sort whose length only the device knows, which CUB's cannot be. For nvcc only.
#pragma once

#include <kernels/draw/splats/warp.hpp>

namespace baton::detail {

/// Counts digits for the sort, in the kernel that makes the keys.
template <int passes> struct DigitCounter {
    Uint32 counts[passes][256];

    __device__ void clear() {
        for (auto& row : counts) row[threadIdx.x] = 0;
        __syncthreads();
    }
    __device__ void add_to(Uint32 (*totals)[256]) {
        __syncthreads();
        for (int pass = 0; pass < passes; ++pass)
            if (const Uint32 count = counts[pass][threadIdx.x])
                atomicAdd(&totals[pass][threadIdx.x], count);
    }
};

/// Those of `lanes` whose lowest `bits` bits are the same as this lane's.
template <int bits> __device__ Uint32 lanes_alike(Uint32 value, Uint32 lanes) {
#pragma unroll
    for (int bit = 0; bit < bits; ++bit)
        // The compiler's own code for this tests each bit twice.
        asm volatile("{ .reg .pred set; .reg .b32 t; and.b32 t, %1, %2; setp.ne.u32 set, t, 0;"
                     "vote.sync.ballot.b32 t, set, -1; @!set not.b32 t, t; and.b32 %0, %0, t; }"
                     : "+r"(lanes)
                     : "r"(value), "r"(1u << bit));
    return lanes;
}

/// `count` is the length of the list that is read, if that still has keys of 0.
template <int most_bits>
__device__ void sort_by_digit(const SortPass& pass, const Uint32* count, SplatTally& tally) {
    constexpr int each = keys_per_block / splat_threads;
    __shared__ Uint32 counts[splat_warps][256], shifts[256];
    __shared__ uint2 staged[keys_per_block];
    const int warp = threadIdx.x / 32;
    const Uint32 digit = threadIdx.x, digits = 1u << pass.bits;
    const auto digit_of = [&](Uint32 key) { return key >> pass.shift & (digits - 1); };
    const BlockSums overall = block_scan(tally.digits[pass.number][digit]);
    const Uint32 length = count ? *count : overall.all;

    for (Uint32 part; (part = take_part(tally.turns[pass.number])) * keys_per_block < length;) {
        const Uint32 first = part * keys_per_block + warp * 32 * each + lane_index();
        Uint32 keys[each], values[each], ranks[each];
#pragma unroll
        for (int k = 0; k < each; ++k)
            keys[k] = first + 32 * k < length ? pass.from.keys[first + 32 * k] : 0;
#pragma unroll
        for (int k = 0; k < each; ++k)
            values[k] = pass.from.values && first + 32 * k < length
                            ? pass.from.values[first + 32 * k]
                            : first + 32 * k;
#pragma unroll
        for (int k = 0; k < 8; ++k) counts[warp][32 * k + lane_index()] = 0;
        __syncwarp();

        // Rank each key among those of its digit in the warp.
#pragma unroll
        for (int k = 0; k < each; ++k) {
            const Uint32 own = digit_of(keys[k]);
            const Uint32 peers =
                lanes_alike<most_bits>(own, __ballot_sync(whole_warp, keys[k] != 0));
            const Uint32 earlier = counts[warp][own];
            ranks[k] = earlier + __popc(peers & lanes_before());
            __syncwarp();
            if (peers >> lane_index() == 1) counts[warp][own] = ranks[k] + 1;
            __syncwarp();
        }
        __syncthreads();

        // With a thread for each digit, find where each warp's keys start in the block.
        Uint32 amount = 0;
#pragma unroll
        for (int w = 0; w < splat_warps; ++w) amount += counts[w][digit];
        const RunningSum running{pass.progress + digit, digits};
        if (digit < digits) running.post(part, amount);
        const BlockSums in_block = block_scan(amount);
        Uint32 start = in_block.before;
#pragma unroll
        for (int w = 0; w < splat_warps; ++w) {
            const Uint32 of_warp = counts[w][digit];
            counts[w][digit] = start;
            start += of_warp;
        }
        __syncthreads();

        // Sort within the block, so that the keys of a digit are written side by side.
#pragma unroll
        for (int k = 0; k < each; ++k)
            if (keys[k] != 0)
                staged[counts[warp][digit_of(keys[k])] + ranks[k]] = make_uint2(keys[k], values[k]);
        if (digit < digits)
            shifts[digit] = overall.before + running.sum_before(part, amount) - in_block.before;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < each; ++k)
            if (const Uint32 i = k * splat_threads + threadIdx.x; i < in_block.all) {
                const uint2 pair = staged[i];
                const Uint32 place = i + shifts[digit_of(pair.x)];
                pass.to.keys[place] = pair.x, pass.to.values[place] = pair.y;
            }
    }
}

} // namespace baton::detail
