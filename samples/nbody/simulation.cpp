#include "simulation.hpp"

#include "pairs.cuh"
#include "time_slicer.hpp"

#include <baton/compute/buffer.hpp>

#include <deque>
#include <utility>

namespace nbody {
namespace {

using namespace baton;

/// Kernels work in units near the system's own size and speed, so that a float's range suffices
/// whether a file is in metres or megaparsecs. As powers of two they cost no accuracy, and G
/// stays 1.
struct Units {
    explicit Units(const Statistics& stats)
        : length(std::ldexp(1.0, std::ilogb(stats.radius))),
          speed(std::ldexp(1.0, std::ilogb(stats.speed))),
          origin(baton::length(stats.centre) > 4 * stats.outer_radius ? stats.centre : DVec3{}) {}

    double length, speed;
    /// A system far from the origin is moved there, or the offset would use up a float's precision.
    DVec3 origin;
    double time = length / speed, mass = length * speed * speed;
};

ModelTransform model_transform(const Statistics& stats, const Units& units) {
    const Vec3 up(stats.spin_axis);
    const Vec3 across = std::abs(up.x) < 0.9f ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
    const Vec3 right = normalize(across - up * dot(across, up));
    const auto scale = float(units.length / stats.outer_radius);
    return {Vec3((stats.centre - units.origin) / units.length),
            transpose(Mat3{scale * right, scale * up, scale * cross(right, up)}),
            float(units.speed / stats.speed)};
}

template <class Real> class Leapfrog final : public Simulation {
public:
    using Vec3R = Vec<Real, 3>;
    using Vec4R = Vec<Real, 4>;

    Leapfrog(Queue& queue, const Bodies& bodies, const Statistics& stats, double launch_us)
        : queue_(queue), count_(bodies.all.size()), units_(stats),
          model_(model_transform(stats, units_)), time_(bodies.time), element_slicer_(launch_us),
          tuned_slicer_(launch_us) {
        std::vector<Vec4R> positions(count_);
        std::vector<Vec3R> velocities(count_);
        for (Index i = 0; i < count_; ++i) {
            const Body& body = bodies.all[i];
            positions[i] = Vec4R(
                DVec4{(body.position - units_.origin) / units_.length, body.mass / units_.mass});
            velocities[i] = Vec3R(body.velocity / units_.speed);
        }
        queue.copy(positions, bodies_);
        queue.copy(velocities, velocities_);
        queue.zero(field_before_);
    }

    void start(const Step& step) override {
        if (in_step()) abandon_step();
        // The first half kick needs the current field, which a step with a dt of 0 computes.
        if (field_softening_ != step.softening && step.dt != 0)
            passes_.push_back({0, step.softening, step.repeatable, !field_softening_});
        passes_.push_back(step);
    }

    void proceed() override {
        const Step& pass = passes_.at(0);
        const auto dt = Real(pass.dt / units_.time);
        if (done_ == 0) launch_drift(dt, 1);
        if (!add_gravity_slice(pass)) return;

        queue_.launch(kick<Real>, count_, state(), dt);
        std::swap(field_before_, field_after_);
        field_softening_ = pass.softening;
        time_ += pass.dt;
        if (pass.measure_energy) request_energy();
        passes_.pop_front();
        done_ = 0;
    }

    bool in_step() const override { return !passes_.empty(); }

    void abandon_step() override {
        if (done_ > 0) launch_drift(Real(passes_.front().dt / units_.time), -1);
        passes_.clear();
        done_ = 0;
    }

    double time() const override { return time_; }

    bool uses_tuned_kernel(const Step& step) const override {
        return !step.repeatable && resident_blocks_[step.measure_energy] > 0;
    }

    std::vector<Energy> take_energies(bool wait) override {
        collect_energy(wait);
        return std::exchange(energies_, {});
    }

    void write_positions(Buffer<Vec4>& stars) override {
        queue_.launch(place_stars<Real>, count_, state(), stars, model_);
    }

    void read_back(Bodies& bodies) override {
        const std::vector<Vec4R> positions = queue_.download(bodies_);
        const std::vector<Vec3R> velocities = queue_.download(velocities_);
        for (Index i = 0; i < count_; ++i) {
            bodies.all.at(i).position = DVec3(positions[i].xyz()) * units_.length + units_.origin;
            bodies.all[i].velocity = DVec3(velocities[i]) * units_.speed;
        }
        bodies.time = time_;
    }

    std::vector<DVec3> accelerations() override {
        std::vector<DVec3> all;
        for (const Vec4R field : queue_.download(field_before_))
            all.push_back(DVec3(field.xyz()) * (units_.speed / units_.time));
        return all;
    }

private:
    static const auto& tuned_kernel(bool with_energy) {
        return with_energy ? pairs_energy<Real> : pairs<Real>;
    }

    Index resident_blocks(bool with_energy) const {
        return queue_.device().resident_blocks(tuned_kernel(with_energy),
                                               {.block = Dim3{pair_threads}});
    }

    State<Real> state() {
        return {{bodies_.data(), count_},
                {velocities_.data(), count_},
                {field_before_.data(), count_},
                {field_after_.data(), count_}};
    }

    void launch_drift(Real dt, Real direction) {
        queue_.launch(drift<Real>, count_, state(), dt, direction);
    }

    /// Launches the next slice of the gravity sum. Returns true once the sum is complete.
    bool add_gravity_slice(const Step& pass) {
        const auto softening2 = Real(std::pow(pass.softening / units_.length, 2));
        if (!uses_tuned_kernel(pass)) {
            const Index groups = divide_up(count_, sources_per_sum);
            const double each = double(count_) * double(std::min(count_, sources_per_sum));
            done_ += element_slicer_.run(queue_, groups - done_, each, [&](Index now) {
                queue_.launch(gravity<Real>, count_, state(), softening2, done_, done_ + now);
            });
            return done_ == groups;
        }
        const Index tasks = task_count<Real>(count_);
        constexpr double each = 2 * 32 * 32 * bodies_per_lane<Real>;
        done_ += tuned_slicer_.run(queue_, tasks - done_, each, [&](Index now) {
            // Whole waves of blocks, each warp with few enough tasks to keep its sums accurate.
            constexpr Index warps_per_block = pair_threads / 32, max_tasks = 64;
            const Index blocks_per_wave = resident_blocks_[pass.measure_energy];
            const Index blocks = std::min(
                blocks_per_wave * divide_up(now, blocks_per_wave * warps_per_block * max_tasks),
                now);
            const LaunchOptions shape{.block = Dim3{pair_threads}, .grid = Dim3{unsigned(blocks)}};
            queue_.launch(tuned_kernel(pass.measure_energy), {blocks * pair_threads, shape},
                          state(), softening2, done_, done_ + now);
        });
        return done_ == tasks;
    }

    void request_energy() {
        collect_energy(true); // Waits only if the previous readback is still in flight.
        queue_.launch(energy<Real>, sums_.size(), state(), sums_);
        sums_on_host_.request(queue_, sums_);
        energy_time_ = time_;
    }

    void collect_energy(bool wait) {
        if (wait) sums_on_host_.wait();
        const std::span<const DVec2> partial_sums = sums_on_host_.take();
        if (partial_sums.empty()) return;
        DVec2 sum{};
        for (const DVec2 partial : partial_sums) sum += partial;
        sum *= units_.mass * units_.speed * units_.speed;
        energies_.push_back({energy_time_, sum.x, sum.y});
    }

    Queue& queue_;
    Index count_;
    Units units_;
    ModelTransform model_;
    Buffer<Vec4R> bodies_{queue_.device(), count_, "bodies"};
    Buffer<Vec3R> velocities_{queue_.device(), count_, "velocities"};
    Buffer<Vec4R> field_before_{queue_.device(), count_, "field"};
    Buffer<Vec4R> field_after_{queue_.device(), count_, "field"};
    Buffer<DVec2> sums_{queue_.device(), std::min<Index>(divide_up(count_, 4), 2048), "energy"};
    Readback<DVec2> sums_on_host_{queue_.device(), sums_.size(), "energy"};
    std::array<Index, 2> resident_blocks_{resident_blocks(false), resident_blocks(true)};

    double time_, energy_time_ = 0;
    std::optional<double> field_softening_; ///< The softening that `field_before_` has.
    std::deque<Step> passes_;
    Index done_ = 0; ///< Groups or tasks launched so far for the first of `passes_`.
    TimeSlicer element_slicer_, tuned_slicer_;
    std::vector<Energy> energies_;
};

} // namespace

std::unique_ptr<Simulation> Simulation::make(Queue& queue, const Bodies& bodies,
                                             const Statistics& stats,
                                             const SimulationOptions& options) {
    if (options.precision == Precision::single)
        return std::make_unique<Leapfrog<float>>(queue, bodies, stats, options.launch_us);
    return std::make_unique<Leapfrog<double>>(queue, bodies, stats, options.launch_us);
}

Index Simulation::bytes_per_body(Precision precision) {
    constexpr Index single = 3 * sizeof(Vec4) + sizeof(Vec3);
    static_assert(single + sizeof(DVec2) / 4 <= 64, "with its share of the energy sums");
    return precision == Precision::single ? single : 2 * single;
}

void Simulation::step(const Step& step) {
    for (start(step); in_step();) proceed();
}

} // namespace nbody
