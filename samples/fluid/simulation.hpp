// Stam's stable fluids on the unit square, which wraps at its edges. Times are in seconds.
#pragma once

#include "brush.hpp"

#include <baton/algorithms/fft.hpp>
#include <baton/compute/image.hpp>

namespace fluid {

inline constexpr baton::Sampling wrapping{.address = baton::TextureAddress::wrap};

struct Physics {
    float viscosity = 0;
    float drag = 0;        ///< The rate at which all motion dies away.
    float confinement = 0; ///< Vorticity confinement: the force for each unit of curl.
    float fade = 0;        ///< The rate at which dye fades.
};

class Simulation {
public:
    /// Starts at rest and without dye. The velocity has `side` cells each way, and the dye `detail`
    /// times as many. Throws `unavailable` on CUDA without cuFFT.
    Simulation(baton::Queue& queue, int side, int detail);

    void step(baton::Queue& queue, float seconds, const Physics& physics,
              const Brushes& brushes = {});

    /// At the cells' centres. It has no divergence after a step.
    baton::Image<baton::Vec2>& velocity() { return velocity_; }
    /// Premultiplied: the colour times the amount of dye, with the amount in w.
    const baton::Image<baton::Vec4>& dye() const { return dye_; }

    /// Half of the mean squared speed. It waits for the queue.
    double kinetic_energy(baton::Queue& queue) const;

private:
    baton::RealFft fft_;
    baton::Image<baton::Vec2> velocity_, velocity_guess_;
    baton::Image<float> curl_;
    baton::Buffer<float> planes_; ///< The velocity's x, and then its y.
    baton::Buffer<baton::Vec2> spectrum_;
    baton::Image<baton::Vec4> dye_, dye_guess_, next_dye_;
};

} // namespace fluid
