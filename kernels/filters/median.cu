// Medians by sorting networks. Each row of a window is sorted once, and two results above each
// other share the merge of all the rows that they have in common. The networks are written in
// full: the compiler drops each comparison that no median depends on.
#include "median.cuh"
#include "words.hpp"

namespace baton::filtering {
namespace {

/// Four channels, each the high byte of a 16-bit number. Whatever is in the low bytes can only
/// reorder equal levels.
struct Keys {
    Uint32 red_blue, green_alpha;
};

__device__ Keys lower(Keys a, Keys b) {
    return {__vminu2(a.red_blue, b.red_blue), __vminu2(a.green_alpha, b.green_alpha)};
}

__device__ Keys higher(Keys a, Keys b) {
    return {__vmaxu2(a.red_blue, b.red_blue), __vmaxu2(a.green_alpha, b.green_alpha)};
}

template <int count> struct Sorted {
    Keys at[count];

    /// Every second entry.
    template <int first> __device__ auto alternate() const {
        Sorted<(count + 1 - first) / 2> half;
#pragma unroll
        for (int i = first; i < count; i += 2) half.at[i / 2] = at[i];
        return half;
    }
};

/// Batcher's odd-even merge.
template <int m, int n> __device__ Sorted<m + n> merge(const Sorted<m>& a, const Sorted<n>& b) {
    if constexpr (m == 1 && n == 1) {
        return {{lower(a.at[0], b.at[0]), higher(a.at[0], b.at[0])}};
    } else if constexpr (m < n) {
        return merge(b, a);
    } else {
        const auto even = merge(a.template alternate<0>(), b.template alternate<0>());
        const auto odd = [&] {
            if constexpr (n == 1)
                return a.template alternate<1>();
            else
                return merge(a.template alternate<1>(), b.template alternate<1>());
        }();
        constexpr int odds = m / 2 + n / 2, evens = m + n - odds;
        constexpr int pairs = odds < evens ? odds : evens - 1;
        Sorted<m + n> all;
        all.at[0] = even.at[0];
        all.at[m + n - 1] = odds == evens ? odd.at[odds - 1] : even.at[evens - 1];
#pragma unroll
        for (int i = 0; i < pairs; ++i) {
            all.at[2 * i + 1] = lower(odd.at[i], even.at[i + 1]);
            all.at[2 * i + 2] = higher(odd.at[i], even.at[i + 1]);
        }
        return all;
    }
}

template <int count, int each> __device__ auto merge_all(const Sorted<each>* lists) {
    if constexpr (count == 1)
        return lists[0];
    else
        return merge(merge_all<count / 2>(lists), merge_all<count - count / 2>(lists + count / 2));
}

/// The median of a long list and a short one together.
template <int m, int n> __device__ Uint32 median_of(const Sorted<m>& a, const Sorted<n>& b) {
    constexpr int middle = (m + n) / 2;
    Keys median = a.at[middle];
#pragma unroll
    for (int i = 0; i < n; ++i) median = lower(median, higher(a.at[middle - 1 - i], b.at[i]));
    return __byte_perm(median.red_blue, median.green_alpha, 0x7351);
}

template <int radius> __device__ void median_by_network(const Raster& from, const Raster& to) {
    constexpr int side = 2 * radius + 1;
    const IVec2 at =
        tile_corner(from.size, {median_threads, median_rows}) + IVec2{int(threadIdx.x), 0};
    if (at.x >= from.size.x) return;

    Sorted<side> rows[median_rows + 2 * radius];
#pragma unroll
    for (int j = 0; j < median_rows + 2 * radius; ++j) {
        const Uint32* row = row_of(from, at.y + j - radius);
        Sorted<1> pixels[side];
#pragma unroll
        for (int i = 0; i < side; ++i) {
            const Uint32 pixel = read_word(row, nearest(at.x + i - radius, from.size.x));
            pixels[i] = {{{pixel << 8, pixel}}};
        }
        rows[j] = merge_all<side>(pixels);
    }

    Sorted<2 * side> pairs[median_rows / 2 + radius - 1];
#pragma unroll
    for (int j = 0; j < median_rows / 2 + radius - 1; ++j)
        pairs[j] = merge(rows[2 * j + 1], rows[2 * j + 2]);
    Uint32 medians[median_rows];
#pragma unroll
    for (int j = 0; j < median_rows; j += 2) {
        const auto shared = merge_all<radius>(pairs + j / 2);
        medians[j] = median_of(shared, rows[j]);
        medians[j + 1] = median_of(shared, rows[j + side]);
    }
    write_column(to, at, medians);
}

} // namespace

BATON_CUDA_KERNEL(median_network_1, Raster from, Raster to) {
    median_by_network<1>(from, to);
}

BATON_CUDA_KERNEL(median_network_2, Raster from, Raster to) {
    median_by_network<2>(from, to);
}

BATON_CUDA_KERNEL(median_network_3, Raster from, Raster to) {
    median_by_network<3>(from, to);
}

BATON_CUDA_KERNEL(median_by_columns, Raster from, Raster to, int radius) {
    // Two counts to a word. A thread's words lie in its own bank, and it adds to them atomically
    // only because it then need not wait for them.
    __shared__ Uint32 words[128][median_column_threads];
    const int thread = threadIdx.x, channel = thread % 4;
    for (auto& row : words) row[thread] = 0;
    const auto count_of = [&](int level) {
        return int(words[level / 2][thread] >> level % 2 * 16 & 0xffff);
    };

    constexpr IVec2 tile = median_column_tile;
    const IVec2 at = tile_corner(from.size, tile) + IVec2{thread / 4, 0};
    int median = 0, below = 0;
    const auto add_row = [&](int y, int count) {
        const Uint32* row = row_of(from, y);
#pragma unroll 4
        for (int x = at.x - radius; x <= at.x + radius; ++x) {
            const Uint32 level = read_word(row, nearest(x, from.size.x)) >> 8 * channel & 0xff;
            atomicAdd(&words[level / 2][thread], Uint32(count) << level % 2 * 16);
            below += int(level) < median ? count : 0;
        }
    };

    const int half = 2 * radius * (radius + 1), end = ::min(at.y + tile.y, from.size.y);
    for (int y = at.y - radius; y < at.y + radius; ++y) add_row(y, 1);
    for (int y = at.y; y < end; ++y) {
        add_row(y + radius, 1);
        while (below > half) below -= count_of(--median);
        while (below + count_of(median) <= half) below += count_of(median++);
        Uint32 pixel = Uint32(median) << 8 * channel;
        pixel |= __shfl_xor_sync(~0u, pixel, 1);
        pixel |= __shfl_xor_sync(~0u, pixel, 2);
        if (channel == 0) write_word(to, at.x, y, pixel);
        add_row(y - radius, -1);
    }
}

} // namespace baton::filtering
