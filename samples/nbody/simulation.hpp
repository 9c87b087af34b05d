// Gravity with a kick-drift-kick leapfrog, without any drawing.
#pragma once

#include "statistics.hpp"

#include <baton/compute/buffer.hpp>
#include <baton/kernel/matrix.hpp>

namespace nbody {

enum class Precision { single, full };
enum class Accuracy { normal, fine };

class Tree;

struct Step {
    double dt = 0;
    double softening = 0;
    bool repeatable = false; ///< The same bits on every run. The tree always gives that.
    bool measure_energy = false;
};

struct Energy {
    double time, kinetic, potential;

    double total() const { return kinetic + potential; }
};

struct SimulationOptions {
    Precision precision = Precision::single;
    Method method = Method::direct;
    Accuracy accuracy = Accuracy::normal;
    bool element_kernels = false; ///< Even where tuned ones would run.
    double launch_us = 100e3;     ///< A longer step is split into launches of about this length.
};

class Simulation {
public:
    static std::unique_ptr<Simulation> make(baton::Queue& queue, const Bodies& bodies,
                                            const Statistics& stats,
                                            const SimulationOptions& options = {});
    static Index bytes_per_body(const SimulationOptions& options);
    virtual ~Simulation() = default;

    /// Begins a step, which `proceed` carries out. With a `dt` of 0 it only measures.
    virtual void start(const Step& step) = 0;
    /// Launches the next slice of the step.
    virtual void proceed() = 0;
    virtual bool in_step() const = 0;
    /// Goes back to the start of an unfinished step, to within rounding.
    virtual void abandon_step() = 0;
    /// Starts a step and runs it to its end.
    void step(const Step& step);

    virtual double time() const = 0;
    virtual bool uses_tuned_kernel(const Step& step) const = 0;
    /// The measurements that have reached the host since the last call. With `wait`, all of them.
    virtual std::vector<Energy> take_energies(bool wait) = 0;

    /// Writes positions for drawing, scaled to about the unit ball and rotated so that y is the
    /// spin axis. w is the speed divided by the typical speed.
    virtual void write_positions(baton::Buffer<baton::Vec4>& stars) = 0;
    /// Takes the positions that the tree holds to those.
    virtual baton::Mat4 to_world() const = 0;
    /// Null if the method is direct.
    virtual Tree* tree() = 0;
    // Call these only between steps.
    virtual void read_back(Bodies& bodies) = 0;
    virtual std::vector<DVec3> accelerations() = 0;
};

} // namespace nbody
