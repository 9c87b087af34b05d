#include "tile.hpp"

#include "waves.cuh"

#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace ocean {
namespace {

constexpr Index axes = 3;

TileOptions checked(const TileOptions& options) {
    const auto refuse = [](const std::string& cause) {
        return Error{Errc::bad_argument, "make a tile of sea", "", cause};
    };
    if (options.side < 4 || !std::has_single_bit(unsigned(options.side)))
        throw refuse(fmt::format("its side of {} is not a power of two from 4", options.side));
    if (!std::isfinite(options.metres) || options.metres <= 0)
        throw refuse(fmt::format("it cannot be {} metres wide", options.metres));
    return options;
}

Extent for_each_axis(const Extent& one) {
    return {one.width, one.height, axes};
}

} // namespace

Tile::Tile(Queue& queue, const TileOptions& options)
    : options_(checked(options)),
      fft_(queue.device(),
           {.extent = {Index(options.side), Index(options.side)}, .batch = axes, .label = "waves"}),
      amplitudes_(queue.device(), fft_.extent(), "amplitudes"),
      spectra_(queue.device(), for_each_axis(fft_.spectrum_extent()), "spectra"),
      fields_(queue.device(), for_each_axis(fft_.extent()), "fields"),
      displacements_(queue.device(), MipChain::start(options.side, 0), "shifts"),
      slopes_(queue.device(), displacements_.extent(), "slopes") {
    queue.zero(amplitudes_);
    queue.zero(displacements_);
    queue.zero(slopes_);
}

void Tile::set_wind(Queue& queue, Wind wind) {
    queue.launch(raise_waves, amplitudes_.extent(), amplitudes_, options_.metres, options_.band,
                 wind, options_.seed);
}

void Tile::advance_to(Queue& queue, double time, Crests crests) {
    constexpr double foam_seconds = 2.5;
    const double elapsed = std::abs(time - std::exchange(time_, time));
    // Each octave of waves compresses the crests more, so a coarse tile needs a lower threshold.
    const float octaves = std::log2(float(options_.side));
    const float foam_threshold = crests.foam > 0 ? octaves * mix(0.05f, 0.003f, crests.foam) : 100;

    queue.launch(turn_phases, fft_.spectrum_extent(), amplitudes_, spectra_, options_.metres, time);
    fft_.inverse(queue, spectra_, fields_);
    queue.launch(shape_surface, fft_.extent(), fields_, displacements_, slopes_, options_.metres,
                 crests.choppiness, foam_threshold, std::exp(-elapsed / foam_seconds));
    const auto side = Index(options_.side);
    for (Index level_side = side / 2; level_side > 0; level_side /= 2)
        queue.launch(halve_layers, Extent{level_side, level_side}, displacements_, slopes_,
                     options_.side);
}

Waves Tile::waves() const {
    return {{displacements_.data(), options_.side, options_.metres},
            {slopes_.data(), options_.side, options_.metres}};
}

std::array<TileOptions, 2> swell_and_ripples(int side, Uint64 seed) {
    // Neither width divides the other, so the two never line up in the same way twice.
    constexpr float wide = 500, narrow = 41.3f;
    // Split at a wavelength that is several cells of the wide tile, so that the swell is smooth,
    // and short beside the narrow tile, so that ripples run in many directions.
    const float split = max(3 * wide / float(side), 2.0f);
    return {{{side, wide, {.shortest = split}, seed}, {side, narrow, {.longest = split}, ~seed}}};
}

} // namespace ocean
