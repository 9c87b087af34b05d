// The steps of plain.cuh for CUDA. Every count stays on the device, so any grid will do for all but
// the last. See tuned.cu.
#pragma once

#include <kernels/draw/splats/project.hpp>

namespace baton::detail {

inline constexpr unsigned splat_threads = 256, blend_threads = 128;
/// How many keys a block sorts or scans at a time.
inline constexpr Uint32 keys_per_block = splat_threads * 12;

/// A frame's counters, which start at 0.
struct SplatTally {
    static constexpr int sorts = 5, size_classes = 32;

    Uint64 entries; ///< Counted even where they do not fit.
    Uint32 visible;
    Uint32 turns[sorts + 1];   ///< The next part of each pass, and of the scan.
    Uint32 digits[sorts][256]; ///< How many keys have each digit, for each pass.
    Uint32 bins_of_size[size_classes];
};

struct KeyedList {
    Uint32 *keys, *values;
};

/// One pass of a stable radix sort. Keys of 0 are dropped.
struct SortPass {
    KeyedList from, to; ///< With no values, each is its key's index.
    int number, shift, bits;
    Uint32* progress; ///< Zeroed: a word for each digit of each part.
};

/// The entries of one bin.
struct BinList {
    Uint32 bin, first, end;
};

// A splat's key is its depth, with its number of bins, up to 255, in the top byte.
BATON_CUDA_KERNEL(project_and_count, StoredSplats splats, SplatView view, ScreenSplat* screen,
                  Uint32* keys, SplatTally* tally);
BATON_CUDA_KERNEL(sort_by_8_bits, SortPass pass, Uint32 splats, Uint32 capacity, SplatTally* tally);
BATON_CUDA_KERNEL(sort_by_6_bits, SortPass pass, Uint32 splats, Uint32 capacity, SplatTally* tally);
/// Turns the sorted keys into each splat's first entry, and finds the splat of every 32nd entry.
BATON_CUDA_KERNEL(place_entries, KeyedList sorted, const ScreenSplat* screen, IVec2 size,
                  Uint32 capacity, Uint32* owners, Uint32* progress, SplatTally* tally);
BATON_CUDA_KERNEL(write_entries, KeyedList sorted, const Uint32* owners, const ScreenSplat* screen,
                  SplatView view, int low_bits, Uint32 capacity, KeyedList entries,
                  SplatTally* tally);
/// Takes a warp for each bin. `lists` has room for every bin in each class of size.
BATON_CUDA_KERNEL(find_bin_lists, const Uint32* keys, Uint32 bins, BinList* lists,
                  SplatTally* tally);
// These take four blocks for each bin. Only the second tests depth.
BATON_CUDA_KERNEL(blend_tiles, KeyedList entries, const BinList* lists, const SplatTally* tally,
                  const ScreenSplat* screen, SplatView view, SplatTarget target);
BATON_CUDA_KERNEL(blend_hidden_tiles, KeyedList entries, const BinList* lists,
                  const SplatTally* tally, const ScreenSplat* screen, SplatView view,
                  SplatTarget target);

} // namespace baton::detail
