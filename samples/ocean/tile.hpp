// The simulation: a repeating square of sea, summed from its waves by inverse FFTs.
#pragma once

#include "mip_chain.hpp"
#include "spectrum.hpp"

#include <baton/algorithms/fft.hpp>

#include <array>

namespace ocean {

struct TileOptions {
    int side = 128; ///< In cells: a power of two, from 4.
    float metres = 400;
    Band band;
    Uint64 seed = 0;
};

struct Crests {
    /// Scales the horizontal displacement toward the crests. 1 is physical; 0 leaves round hills.
    float choppiness = 1.5f;
    /// From 0 for none to 1 for foam on most crests.
    float foam = 0.5f;
};

class Tile {
public:
    /// Starts flat. Throws `bad_argument` for a bad side or size.
    Tile(Queue& queue, const TileOptions& options);

    /// Replaces the waves with those of this wind. Each keeps its phase.
    void set_wind(Queue& queue, Wind wind);
    /// Makes the surface of `time`. Only foam depends on the surfaces before it.
    void advance_to(Queue& queue, double time, Crests crests = {});

    /// In FFT order. The element `a` at `k` is the wave 2 |a| cos(k.x - wt + arg a).
    Buffer<Vec2>& amplitudes() { return amplitudes_; }
    /// Device pointers, which are valid for as long as the tile is.
    Waves waves() const;
    /// What `waves` points to. The first `side` squared elements are the cells, row by row.
    const Buffer<Vec4>& displacements() const { return displacements_; }
    const Buffer<Vec4>& slopes() const { return slopes_; }

private:
    TileOptions options_;
    RealFft fft_;
    Buffer<Vec2> amplitudes_, spectra_;
    Buffer<float> fields_;
    Buffer<Vec4> displacements_, slopes_;
    double time_ = 0;
};

/// A wide tile for the swell and a narrow one for the ripples, which split the spectrum between
/// them. One alone would be either blurred nearby or seen to repeat.
std::array<TileOptions, 2> swell_and_ripples(int side, Uint64 seed);

} // namespace ocean
