// Box and Gaussian blurs of 8-bit pictures on tensor cores. Their twins are in blur.cuh.
#pragma once

#include <baton/algorithms/filters/raster.hpp>
#include <baton/kernel.hpp>

namespace baton::filtering {

/// The weight of offset d, up to `radius`, is `peak * exp2(falloff * d * d)`.
struct Band {
    int radius;
    float falloff, peak;
    float alpha_scale; ///< Turns the sum of both passes into a level.
};

/// A warp blurs tiles of this many pixels each way.
inline constexpr int band_tile = 16;
inline constexpr int band_threads = 128, band_block_width = band_threads / 32 * band_tile;

/// Both passes at once, for a radius up to the number in the name. A block makes `rows` rows.
BATON_CUDA_KERNEL(blur_strips_8, Raster from, Raster to, Band band, int rows);
BATON_CUDA_KERNEL(blur_strips_16, Raster from, Raster to, Band band, int rows);
BATON_CUDA_KERNEL(blur_strips_32, Raster from, Raster to, Band band, int rows);

/// A tile between the passes, as a warp holds it: four words for each channel and lane.
struct BandTile {
    Vec<Uint32, 4> words[4][32];
};

/// One pass each, for a band that is `blocks` tiles wide. Any grid will do, with 512 bytes of
/// shared memory for each of those tiles. `between` has `blocks - 1` more rows of tiles than the
/// picture.
inline constexpr int wide_threads = 256;
BATON_CUDA_KERNEL(blur_wide_across, Raster from, Span2<BandTile> between, Band band, int blocks);
BATON_CUDA_KERNEL(blur_wide_down, Span2<const BandTile> between, Raster to, Band band, int blocks);

} // namespace baton::filtering
