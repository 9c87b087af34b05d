#include "tuned.cuh"

#include "blend.hpp"
#include "radix_sort.hpp"

namespace baton::detail {
namespace {

template <int most_bits>
__device__ void sort_if_it_fits(const SortPass& pass, Uint32 splats, Uint32 capacity,
                                SplatTally& tally) {
    const Uint64 entries = tally.entries;
    const Uint32 count = pass.number == 0 ? splats : Uint32(entries);
    if (entries <= capacity)
        sort_by_digit<most_bits>(pass, pass.number % 3 == 0 ? &count : nullptr, tally);
}

/// Blocks start with the longest lists, so that no long one is left to run alone at the end.
template <bool tests_depth>
__device__ void blend_bin(const KeyedList& entries, const BinList* lists, const SplatTally& tally,
                          const ScreenSplat* screen, const SplatView& view,
                          const SplatTarget& target) {
    __shared__ typename TileBlender<tests_depth>::Memory memory[blend_threads / 32];
    const Uint32 rank = blockIdx.x / 4, in_class = tally.bins_of_size[lane_index()],
                 end = warp_scan(in_class);
    const int size_class = __popc(__ballot_sync(whole_warp, end <= rank));
    const BinList list = lists[size_class * (gridDim.x / 4) + rank -
                               __shfl_sync(whole_warp, end - in_class, size_class)];

    const int warp = threadIdx.x / 32, quarter = blockIdx.x % 4;
    const IVec2 tile =
        4 * IVec2{int(list.bin) % view.bins.x, int(list.bin) / view.bins.x} + IVec2{warp, quarter};
    if (tile.x * splat_tile < view.size.x && tile.y * splat_tile < view.size.y)
        TileBlender<tests_depth>{memory[warp], screen, view, target, tile}.run(entries, list);
}

} // namespace

__global__ void __launch_bounds__(splat_threads, 4)
    project_and_count(StoredSplats splats, SplatView view, ScreenSplat* screen, Uint32* keys,
                      SplatTally* tally) {
    __shared__ DigitCounter<3> digits;
    digits.clear();
    Uint64 entries = 0;
    for (Uint32 i = blockIdx.x * splat_threads + threadIdx.x; i < splats.count;
         i += gridDim.x * splat_threads) {
        ScreenSplat splat;
        const Uint32 bins = project_splat(splats, i, view, splat);
        const Uint32 key = bins == 0 ? 0 : ::min(bins, 255u) << 24 | view.depth_key(splat.depth);
        keys[i] = key;
        if (bins == 0) continue;
        screen[i] = splat;
        entries += bins;
        for (int pass = 0; pass < 3; ++pass)
            atomicAdd(&digits.counts[pass][key >> 8 * pass & 255], 1);
    }
    digits.add_to(tally->digits);
    entries = warp_sum(entries);
    const Uint32 visible = warp_sum(digits.counts[0][threadIdx.x]);
    if (lane_index() == 0) atomicAdd(&tally->entries, entries), atomicAdd(&tally->visible, visible);
}

__global__ void __launch_bounds__(splat_threads, 3)
    sort_by_8_bits(SortPass pass, Uint32 splats, Uint32 capacity, SplatTally* tally) {
    sort_if_it_fits<8>(pass, splats, capacity, *tally);
}

__global__ void __launch_bounds__(splat_threads, 3)
    sort_by_6_bits(SortPass pass, Uint32 splats, Uint32 capacity, SplatTally* tally) {
    sort_if_it_fits<6>(pass, splats, capacity, *tally);
}

__global__ void __launch_bounds__(splat_threads)
    place_entries(KeyedList sorted, const ScreenSplat* screen, IVec2 size, Uint32 capacity,
                  Uint32* owners, Uint32* progress, SplatTally* tally) {
    constexpr int each = keys_per_block / splat_threads;
    __shared__ Uint32 earlier_parts;
    const Uint32 length = tally->entries <= capacity ? tally->visible : 0;
    for (Uint32 part;
         (part = take_part(tally->turns[SplatTally::sorts])) * keys_per_block < length;) {
        const Uint32 first = part * keys_per_block + threadIdx.x / 32 * 32 * each + lane_index();
        Uint32 counts[each], ends[each], in_warp = 0;
#pragma unroll
        for (int k = 0; k < each; ++k)
            counts[k] = first + 32 * k < length ? sorted.keys[first + 32 * k] >> 24 : 0;
#pragma unroll
        for (int k = 0; k < each; ++k) {
            if (counts[k] == 255) counts[k] = screen[sorted.values[first + 32 * k]].bin_count(size);
            ends[k] = in_warp + warp_scan(counts[k]);
            in_warp = __shfl_sync(whole_warp, ends[k], 31);
        }
        const BlockSums in_block = block_scan(lane_index() == 31 ? in_warp : 0);
        if (threadIdx.x < 32) {
            const RunningSum running{progress, 1};
            if (threadIdx.x == 0) running.post(part, in_block.all);
            const Uint32 sum = running.warp_sum_before(part, in_block.all);
            if (threadIdx.x == 0) earlier_parts = sum;
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < each; ++k) {
            if (counts[k] == 0) continue;
            const Uint32 end = earlier_parts + in_block.before + ends[k], start = end - counts[k];
            sorted.keys[first + 32 * k] = start;
            for (Uint32 run = (start + 31) / 32; 32 * run < end; ++run)
                owners[run] = first + 32 * k;
        }
    }
}

// A thread for each entry, so that a splat which covers the screen is shared among many.
__global__ void __launch_bounds__(splat_threads)
    write_entries(KeyedList sorted, const Uint32* owners, const ScreenSplat* screen, SplatView view,
                  int low_bits, Uint32 capacity, KeyedList entries, SplatTally* tally) {
    __shared__ DigitCounter<2> digits;
    digits.clear();
    const Uint32 length = tally->entries <= capacity ? Uint32(tally->entries) : 0,
                 visible = tally->visible;
    // A warp's entries belong to at most 32 splats. Each lane reads one, a turn ahead, and searches
    // them all.
    const Uint32 stride = gridDim.x * splat_threads;
    const auto first_owner = [&](Uint32 i) {
        return i / 32 * 32 < length ? owners[i / 32] : visible;
    };
    const auto read = [&](Uint32 owner) {
        const Uint32 candidate = owner + lane_index();
        return candidate < visible ? uint2{sorted.keys[candidate], sorted.values[candidate]}
                                   : uint2{~0u, 0};
    };
    Uint32 i = blockIdx.x * splat_threads + threadIdx.x, later_owner = first_owner(i + stride);
    for (uint2 next = read(first_owner(i)); i / 32 * 32 < length; i += stride) {
        const auto [start, value] = next;
        next = read(later_owner);
        later_owner = first_owner(i + 2 * stride);
        int owner = 0;
#pragma unroll
        for (int step = 16; step > 0; step /= 2)
            if (__shfl_sync(whole_warp, start, owner + step) <= i) owner += step;
        const Uint32 index = __shfl_sync(whole_warp, value, owner),
                     n = i - __shfl_sync(whole_warp, start, owner);
        if (i >= length) continue;

        const ScreenSplat splat = screen[index];
        const Uint32 key = splat.bin_key(n, view);
        entries.keys[i] = key, entries.values[i] = index;
        if (key == 0) continue;
        atomicAdd(&digits.counts[0][key & ((1u << low_bits) - 1)], 1);
        atomicAdd(&digits.counts[1][(key & 0xffff) >> low_bits], 1);
    }
    digits.add_to(tally->digits + 3);
}

__global__ void find_bin_lists(const Uint32* keys, Uint32 bins, BinList* lists, SplatTally* tally) {
    const Uint32 bin = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (bin >= bins) return;
    Uint32 length = 0;
    for (int digit = lane_index(); digit < 256; digit += 32) length += tally->digits[3][digit];
    length = warp_sum(length);

    // Half the warp seeks the bin's first entry, and half the next bin's, 16 places at a time.
    const int side = lane_index() / 16;
    Uint32 low = 0, high = length;
    while (__any_sync(whole_warp, low < high)) {
        const Uint32 step = (high - low + 15) / 16, at = low + (lane_index() % 16 + 1) * step - 1;
        const bool is_before = low < high && at < high && (keys[at] & 0xffff) < bin + side;
        low += step * __popc(__ballot_sync(whole_warp, is_before) >> 16 * side & 0xffff);
        high = ::min(high, low + ::max(step, 1u) - 1);
    }
    const Uint32 end = __shfl_sync(whole_warp, low, 16);
    if (lane_index() != 0) return;
    const int size_class =
        ::max(SplatTally::size_classes - 1 - int(2 * log2f(1 + float(end - low) / 16)), 0);
    lists[size_class * bins + atomicAdd(&tally->bins_of_size[size_class], 1)] = {bin, low, end};
}

__global__ void __launch_bounds__(blend_threads, 8)
    blend_tiles(KeyedList entries, const BinList* lists, const SplatTally* tally,
                const ScreenSplat* screen, SplatView view, SplatTarget target) {
    blend_bin<false>(entries, lists, *tally, screen, view, target);
}

__global__ void __launch_bounds__(blend_threads, 8)
    blend_hidden_tiles(KeyedList entries, const BinList* lists, const SplatTally* tally,
                       const ScreenSplat* screen, SplatView view, SplatTarget target) {
    blend_bin<true>(entries, lists, *tally, screen, view, target);
}

} // namespace baton::detail
