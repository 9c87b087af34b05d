// Forces from all pairs: exact, and quadratic in the number of bodies.
#include "pairs.cuh"

#include <nbody/forces.hpp>
#include <nbody/time_slicer.hpp>

namespace nbody {
namespace {

using namespace baton;

template <class Real> class DirectForces final : public Forces<Real> {
public:
    DirectForces(Queue& queue, const SimulationOptions& options)
        : queue_(queue), allows_tuned_(!options.element_kernels),
          element_slicer_(options.launch_us), tuned_slicer_(options.launch_us) {}

    bool proceed(const State<Real>& state, Real softening2, const Step& step) override {
        const Index total = uses_tuned_kernel(step)
                                ? add_tasks(state, softening2, step.measure_energy)
                                : add_groups(state, softening2);
        if (done_ == total) done_ = 0;
        return done_ == 0;
    }

    void abandon() override { done_ = 0; }

    bool uses_tuned_kernel(const Step& step) const override {
        return allows_tuned_ && !step.repeatable && resident_blocks_[step.measure_energy] > 0;
    }

private:
    static const auto& tuned_kernel(bool with_energy) {
        return with_energy ? pairs_energy<Real> : pairs<Real>;
    }

    Index resident_blocks(bool with_energy) const {
        return queue_.device().resident_blocks(tuned_kernel(with_energy),
                                               {.block = Dim3{pair_threads}});
    }

    // Each of these launches some of its units of work, and returns how many there are in all.
    Index add_groups(const State<Real>& state, Real softening2) {
        const Index count = state.bodies.size(), groups = divide_up(count, sources_per_sum);
        const double each = double(count) * double(std::min(count, sources_per_sum));
        done_ += element_slicer_.run(queue_, groups - done_, each, [&](Index now) {
            queue_.launch(gravity<Real>, count, state, softening2, done_, done_ + now);
        });
        return groups;
    }

    Index add_tasks(const State<Real>& state, Real softening2, bool with_energy) {
        const Index tasks = task_count<Real>(state.bodies.size());
        constexpr double each = 2 * 32 * 32 * bodies_per_lane<Real>;
        done_ += tuned_slicer_.run(queue_, tasks - done_, each, [&](Index now) {
            // Whole waves of blocks, each warp with few enough tasks to keep its sums accurate.
            constexpr Index warps_per_block = pair_threads / 32, max_tasks = 64;
            const Index blocks_per_wave = resident_blocks_[with_energy];
            const Index blocks = std::min(
                blocks_per_wave * divide_up(now, blocks_per_wave * warps_per_block * max_tasks),
                now);
            const LaunchOptions shape{.block = Dim3{pair_threads}, .grid = Dim3{unsigned(blocks)}};
            queue_.launch(tuned_kernel(with_energy), {blocks * pair_threads, shape}, state,
                          softening2, done_, done_ + now);
        });
        return tasks;
    }

    Queue& queue_;
    bool allows_tuned_;
    std::array<Index, 2> resident_blocks_{resident_blocks(false), resident_blocks(true)};
    Index done_ = 0; ///< Groups or tasks launched so far.
    TimeSlicer element_slicer_, tuned_slicer_;
};

} // namespace

template <class Real>
std::unique_ptr<Forces<Real>> direct_forces(Queue& queue, const SimulationOptions& options) {
    return std::make_unique<DirectForces<Real>>(queue, options);
}
template std::unique_ptr<Forces<float>> direct_forces(Queue&, const SimulationOptions&);
template std::unique_ptr<Forces<double>> direct_forces(Queue&, const SimulationOptions&);

} // namespace nbody
