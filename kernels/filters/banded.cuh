// Box and Gaussian blurs of 8-bit pictures on tensor cores. blur.cuh has the element kernels that
// do the same on any device.
#pragma once

#include <baton/algorithms/filters/raster.hpp>
#include <baton/kernel.hpp>

namespace baton::filtering {

/// The band of the weight matrix. Offset d, up to `radius`, weighs `peak * exp2(falloff * d * d)`.
struct Band {
    int radius;
    float falloff, peak;
    float alpha_scale; ///< Converts the sum of alpha after both passes to a level.
};

/// A warp blurs tiles of this many pixels each way.
inline constexpr int band_tile = 16;
inline constexpr int band_threads = 128, band_block_width = band_threads / 32 * band_tile;

/// Both passes at once, for a radius up to the number in the name. A block makes `rows` rows.
BATON_CUDA_KERNEL(blur_strips_8, ImageView from, ImageView to, Band band, int rows);
BATON_CUDA_KERNEL(blur_strips_16, ImageView from, ImageView to, Band band, int rows);
BATON_CUDA_KERNEL(blur_strips_32, ImageView from, ImageView to, Band band, int rows);

/// A tile between the passes, in the layout of a warp's registers: for each channel and lane, four
/// pairs of 16-bit floats.
struct BandTile {
    Vec<Uint32, 4> fragments[4][32];
};

/// One pass each, for a band that is `blocks` tiles wide. Any grid will do, with 512 bytes of
/// shared memory for each of those tiles. `between` has `blocks - 1` more rows of tiles than the
/// picture.
inline constexpr int wide_threads = 256;
BATON_CUDA_KERNEL(blur_wide_across, ImageView from, Span2<BandTile> between, Band band, int blocks);
BATON_CUDA_KERNEL(blur_wide_down, Span2<const BandTile> between, ImageView to, Band band,
                  int blocks);

} // namespace baton::filtering
