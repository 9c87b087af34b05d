// The two ways to find the forces, as the integrator sees them.
#pragma once

#include "leapfrog.cuh"
#include "simulation.hpp"

namespace nbody {

template <class Real> class Forces {
public:
    virtual ~Forces() = default;

    /// Launches the next slice of the work of finding `field_after`, which starts at 0. Returns
    /// true with the last.
    virtual bool proceed(const State<Real>& state, Real softening2, const Step& step) = 0;
    /// Forgets unfinished work.
    virtual void abandon() = 0;
    virtual bool uses_tuned_kernel(const Step& step) const = 0;
    virtual Tree* tree() { return nullptr; }
};

template <class Real>
std::unique_ptr<Forces<Real>> direct_forces(baton::Queue& queue, const SimulationOptions& options);
template <class Real>
std::unique_ptr<Forces<Real>> tree_forces(baton::Queue& queue, Index count,
                                          const SimulationOptions& options);

} // namespace nbody
