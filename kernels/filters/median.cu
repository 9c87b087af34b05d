// Medians by sorting networks, and by histograms for larger radii. In a network, each row of a
// window is sorted once, and two vertically adjacent results share the merge of the rows that they
// have in common. The networks are written in full: the compiler drops each comparison that no
// median depends on.
#include "median.cuh"

#include "packed_pixels.hpp"

namespace baton::filtering {
namespace {

/// Four channels, each the high byte of a 16-bit number. Whatever is in the low bytes can only
/// reorder equal levels.
struct Keys {
    Uint32 red_blue, green_alpha;
};

__device__ Keys channel_min(Keys a, Keys b) {
    return {__vminu2(a.red_blue, b.red_blue), __vminu2(a.green_alpha, b.green_alpha)};
}

__device__ Keys channel_max(Keys a, Keys b) {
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
        return {{channel_min(a.at[0], b.at[0]), channel_max(a.at[0], b.at[0])}};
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
            all.at[2 * i + 1] = channel_min(odd.at[i], even.at[i + 1]);
            all.at[2 * i + 2] = channel_max(odd.at[i], even.at[i + 1]);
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
    for (int i = 0; i < n; ++i)
        median = channel_min(median, channel_max(a.at[middle - 1 - i], b.at[i]));
    return __byte_perm(median.red_blue, median.green_alpha, 0x7351);
}

template <int radius>
__device__ void median_by_network(const ImageView& from, const ImageView& to) {
    // Find the top of the thread's column of results.
    constexpr int side = 2 * radius + 1;
    const IVec2 at =
        tile_corner(from.size, {median_threads, median_rows}) + IVec2{int(threadIdx.x), 0};
    if (at.x >= from.size.x) return;

    // Load and sort each row of the windows.
    Sorted<side> rows[median_rows + 2 * radius];
#pragma unroll
    for (int j = 0; j < median_rows + 2 * radius; ++j) {
        const Uint32* row = clamped_row(from, at.y + j - radius);
        Sorted<1> pixels[side];
#pragma unroll
        for (int i = 0; i < side; ++i) {
            const Uint32 pixel = read_pixel(row, clamp_index(at.x + i - radius, from.size.x));
            pixels[i] = {{{pixel << 8, pixel}}};
        }
        rows[j] = merge_all<side>(pixels);
    }

    // Merge the rows in pairs, which several windows use.
    Sorted<2 * side> pairs[median_rows / 2 + radius - 1];
#pragma unroll
    for (int j = 0; j < median_rows / 2 + radius - 1; ++j)
        pairs[j] = merge(rows[2 * j + 1], rows[2 * j + 2]);

    // For each two results, merge the rows that they share, then add the row that each has alone.
    Uint32 medians[median_rows];
#pragma unroll
    for (int j = 0; j < median_rows; j += 2) {
        const auto shared = merge_all<radius>(pairs + j / 2);
        medians[j] = median_of(shared, rows[j]);
        medians[j + 1] = median_of(shared, rows[j + side]);
    }

    // Store the column.
    write_column(to, at, medians);
}

} // namespace

BATON_CUDA_KERNEL(median_network_1, ImageView from, ImageView to) {
    median_by_network<1>(from, to);
}

BATON_CUDA_KERNEL(median_network_2, ImageView from, ImageView to) {
    median_by_network<2>(from, to);
}

// Without an instruction for the minimum of 16-bit pairs, this one spills from the registers.
#if __CUDA_ARCH__ >= 900
BATON_CUDA_KERNEL(median_network_3, ImageView from, ImageView to) {
    median_by_network<3>(from, to);
}
#endif

BATON_CUDA_KERNEL(median_by_columns, ImageView from, ImageView to, int radius,
                  unsigned first_tile) {
    // Clear the thread's histogram, which lies in its own bank, with two counts in each word.
    __shared__ Uint32 bins[128][median_column_threads];
    const int thread = threadIdx.x, channel = thread % 4;
    for (auto& row : bins) row[thread] = 0;
    const auto count_of = [&](int level) {
        return int(bins[level / 2][thread] >> level % 2 * 16 & 0xffff);
    };

    // Four threads share a column, one for each channel. `below` counts the values under `median`.
    constexpr IVec2 tile = median_column_tile;
    const IVec2 at = tile_corner(from.size, tile, first_tile) + IVec2{thread / 4, 0};
    int median = 0, below = 0;
    const auto add_row = [&](int y, int count) {
        const Uint32* row = clamped_row(from, y);
#pragma unroll 4
        for (int x = at.x - radius; x <= at.x + radius; ++x) {
            const Uint32 level = read_pixel(row, clamp_index(x, from.size.x)) >> 8 * channel & 0xff;
            // Atomic only so that the thread need not wait for the result.
            atomicAdd(&bins[level / 2][thread], Uint32(count) << level % 2 * 16);
            below += int(level) < median ? count : 0;
        }
    };

    // Fill the histogram with all but the last row of the first window.
    const int half = 2 * radius * (radius + 1), end = ::min(at.y + tile.y, from.size.y);
    for (int y = at.y - radius; y < at.y + radius; ++y) add_row(y, 1);
    for (int y = at.y; y < end; ++y) {
        // Add the row that enters the window, and move the median until half the values are below.
        add_row(y + radius, 1);
        while (below > half) below -= count_of(--median);
        while (below + count_of(median) <= half) below += count_of(median++);

        // Gather the four threads' channels into one pixel, and store it.
        Uint32 pixel = Uint32(median) << 8 * channel;
        pixel |= __shfl_xor_sync(~0u, pixel, 1);
        pixel |= __shfl_xor_sync(~0u, pixel, 2);
        if (channel == 0) write_pixel(to, at.x, y, pixel);

        // Remove the row that leaves the window.
        add_row(y - radius, -1);
    }
}

} // namespace baton::filtering
