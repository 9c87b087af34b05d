// Several algorithms for the exact median of each channel.
#pragma once

#include <kernels/filters/pixels.hpp>

namespace baton::filtering {

struct SortedTriple {
    Float4 low, middle, high;
};

BATON_FN SortedTriple sorted(Float4 a, Float4 b, Float4 c) {
    const Float4 low = channel_min(a, b), high = channel_max(a, b);
    return {channel_min(low, c), channel_max(low, channel_min(high, c)), channel_max(high, c)};
}

/// For a radius of 1. With each row sorted, the median of all nine is the median of three values:
/// the highest of the rows' lows, the median of their middles, and the lowest of their highs.
BATON_KERNEL(median_of_nine, Index2 at, ImageView from, ImageView to) {
    with_sampler(from, [&](auto source) {
        const auto row = [&](int y) {
            return sorted(source(at.x - 1, y), source(at.x, y), source(at.x + 1, y));
        };
        const int first = at.y * run_length;
        SortedTriple above = row(first - 1), centre = row(first);
        for (int y = first; y < min(first + run_length, from.size.y); ++y) {
            const SortedTriple below = row(y + 1);
            store(to, {at.x, y},
                  sorted(sorted(above.low, centre.low, below.low).high,
                         sorted(above.middle, centre.middle, below.middle).middle,
                         sorted(above.high, centre.high, below.high).low)
                      .middle);
            above = centre, centre = below;
        }
    });
}

/// Finds the median bit by bit, counting the values below each guess. It needs no memory, which
/// suits a GPU.
BATON_KERNEL(median_by_bits, Index2 in_band, int top, ImageView from, ImageView to, int radius) {
    const IVec2 at{in_band.x, top + in_band.y};
    with_sampler(from, [&](auto source) {
        const int half = 2 * radius * (radius + 1);
        IVec4 median{};
        for (int bit = 1 << (source.bits - 1); bit > 0; bit /= 2) {
            const IVec4 guess = median + bit;
            IVec4 below{};
            for (int y = at.y - radius; y <= at.y + radius; ++y)
                for (int x = at.x - radius; x <= at.x + radius; ++x) {
                    const Int4 value = source.levels(x, y);
                    below += per_component<int, 4>([&](int c) { return value[c] < guess[c]; });
                }
            median = per_component<int, 4>(
                [&](int c) { return below[c] <= half ? guess[c] : median[c]; });
        }
        store(to, at, to_float(bits_as<Int4>(median)) * source.unorm_scale);
    });
}

/// The histogram of one channel in a window, with a cursor that tracks its median. 16-bit levels
/// are also counted in groups of 16, so that the cursor moves in fewer steps.
template <int bits> class SlidingHistogram {
public:
    static constexpr int shift = bits > 8 ? 4 : 0;
    static constexpr int groups = 1 << (bits - shift);
    static constexpr int entries = groups + (shift > 0 ? 1 << bits : 0);

    /// `table` has `entries` elements.
    BATON_FN explicit SlidingHistogram(Int16* table) : table_(table) {
        for (int i = 0; i < entries; ++i) table[i] = 0;
    }

    BATON_FN void add(int level, int count) {
        const int group = level >> shift;
        table_[group] = Int16(table_[group] + count);
        if constexpr (shift > 0) table_[groups + level] = Int16(table_[groups + level] + count);
        below_ += group < cursor_ ? count : 0;
    }

    /// The level with `rank` values before it.
    BATON_FN int select(int rank) {
        while (below_ > rank) below_ -= table_[--cursor_];
        while (below_ + table_[cursor_] <= rank) below_ += table_[cursor_++];
        int level = cursor_ << shift;
        if constexpr (shift > 0)
            for (int seen = below_; (seen += table_[groups + level]) <= rank;) ++level;
        return level;
    }

private:
    Int16* table_;
    int cursor_ = 0, below_ = 0;
};

/// Slides a histogram along each row, so that the time grows with the radius and not with its
/// square. Each element has a row of `tables`, and its share of the picture's rows.
BATON_KERNEL(median_by_sliding, Index element, ImageView from, ImageView to, int radius,
             Span2<Int16> tables) {
    with_sampler(from, [&]<class Source>(Source source) {
        // Start an empty histogram for each channel.
        using Counts = SlidingHistogram<Source::bits>;
        Int16* const table = &tables[{0, int(element)}];
        Counts red{table}, green{table + Counts::entries}, blue{table + 2 * Counts::entries},
            alpha{table + 3 * Counts::entries};
        const int half = 2 * radius * (radius + 1), width = from.size.x;

        for (int y = int(element); y < from.size.y; y += tables.size().y) {
            const auto add_column = [&](int x, int count) {
                for (int row = y - radius; row <= y + radius; ++row) {
                    const Int4 pixel = source.levels(x, row);
                    red.add(pixel[0], count), green.add(pixel[1], count);
                    blue.add(pixel[2], count), alpha.add(pixel[3], count);
                }
            };

            // Fill the histograms with all but the last column of the first window.
            for (int x = -radius; x < radius; ++x) add_column(x, 1);

            // At each pixel, add the entering column, store the median, and remove the leaving one.
            for (int x = 0; x < width; ++x) {
                add_column(x + radius, 1);
                const Int4 median{red.select(half), green.select(half), blue.select(half),
                                  alpha.select(half)};
                store(to, {x, y}, to_float(median) * source.unorm_scale);
                add_column(x - radius, -1);
            }

            // Empty the histograms for the next row.
            for (int x = width - radius; x < width + radius; ++x) add_column(x, -1);
        }
    });
}

/// Sorting networks, for one radius each. A thread makes `median_rows` results in a column.
inline constexpr int median_threads = 128, median_rows = 8;
BATON_CUDA_KERNEL(median_network_1, ImageView from, ImageView to);
BATON_CUDA_KERNEL(median_network_2, ImageView from, ImageView to);
BATON_CUDA_KERNEL(median_network_3, ImageView from, ImageView to);

/// For any radius: each thread slides the histogram of one channel down a column.
inline constexpr int median_column_threads = 64;
inline constexpr IVec2 median_column_tile{median_column_threads / 4, 64};
BATON_CUDA_KERNEL(median_by_columns, ImageView from, ImageView to, int radius, unsigned first_tile);

} // namespace baton::filtering
