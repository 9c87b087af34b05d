#include "simulation.hpp"

#include "forces.hpp"
#include "tree/tree.hpp"

#include <baton/compute/buffer.hpp>

#include <deque>
#include <utility>

namespace nbody {
namespace {

using namespace baton;

/// Kernels work in units near the system's own size and speed, so that a float's range suffices
/// whether a file is in metres or megaparsecs. As powers of two they cost no accuracy.
struct Units {
    explicit Units(const Statistics& stats, double g)
        : length(std::ldexp(1.0, std::ilogb(stats.radius))),
          speed(std::ldexp(1.0, std::ilogb(stats.speed))),
          origin(baton::length(stats.centre) > 4 * stats.outer_radius ? stats.centre : DVec3{}),
          mass(length * speed * speed / g) {}

    double length, speed;
    /// A system far from the origin is moved there, or the offset would use up a float's precision.
    DVec3 origin;
    double mass; ///< Makes G 1.
    double time = length / speed;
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

    Leapfrog(Queue& queue, const Bodies& bodies, const Statistics& stats,
             const SimulationOptions& options)
        : queue_(queue), count_(bodies.all.size()), units_(stats, bodies.g),
          model_(model_transform(stats, units_)), time_(bodies.time),
          forces_(options.method == Method::tree ? tree_forces<Real>(queue, count_, options)
                                                 : direct_forces<Real>(queue, options)) {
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
        if (!std::exchange(has_drifted_, true)) launch_drift(dt, 1);
        if (!forces_->proceed(state(), Real(std::pow(pass.softening / units_.length, 2)), pass))
            return;

        queue_.launch(kick<Real>, count_, state(), dt);
        std::swap(field_before_, field_after_);
        field_softening_ = pass.softening;
        time_ += pass.dt;
        if (pass.measure_energy) request_energy();
        passes_.pop_front();
        has_drifted_ = false;
    }

    bool in_step() const override { return !passes_.empty(); }

    void abandon_step() override {
        if (std::exchange(has_drifted_, false))
            launch_drift(Real(passes_.front().dt / units_.time), -1);
        passes_.clear();
        forces_->abandon();
    }

    double time() const override { return time_; }

    bool uses_tuned_kernel(const Step& step) const override {
        return forces_->uses_tuned_kernel(step);
    }

    std::vector<Energy> take_energies(bool wait) override {
        collect_energy(wait);
        return std::exchange(energies_, {});
    }

    void write_positions(Buffer<Vec4>& stars) override {
        queue_.launch(place_stars<Real>, count_, state(), stars, model_);
    }

    Mat4 to_world() const override { return model_.matrix(); }
    Tree* tree() override { return forces_->tree(); }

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
    State<Real> state() {
        return {{bodies_.data(), count_},
                {velocities_.data(), count_},
                {field_before_.data(), count_},
                {field_after_.data(), count_}};
    }

    void launch_drift(Real dt, Real direction) {
        queue_.launch(drift<Real>, count_, state(), dt, direction);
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
    Buffer<DVec2> sums_{
        queue_.device(),
        std::min(divide_up(count_, 4), std::clamp<Index>(count_ / 256, 2048, 32768)), "energy"};
    Readback<DVec2> sums_on_host_{queue_.device(), sums_.size(), "energy"};

    double time_, energy_time_ = 0;
    std::optional<double> field_softening_; ///< The softening that `field_before_` has.
    std::deque<Step> passes_;
    bool has_drifted_ = false; ///< For the first of `passes_`.
    std::unique_ptr<Forces<Real>> forces_;
    std::vector<Energy> energies_;
};

} // namespace

std::unique_ptr<Simulation> Simulation::make(Queue& queue, const Bodies& bodies,
                                             const Statistics& stats,
                                             const SimulationOptions& options) {
    if (options.precision == Precision::single)
        return std::make_unique<Leapfrog<float>>(queue, bodies, stats, options);
    return std::make_unique<Leapfrog<double>>(queue, bodies, stats, options);
}

Index Simulation::bytes_per_body(const SimulationOptions& options) {
    constexpr Index single = 3 * sizeof(Vec4) + sizeof(Vec3);
    static_assert(single + sizeof(DVec2) / 4 <= 64, "with its share of the energy sums");
    const bool is_double = options.precision == Precision::full;
    const Index tree = Tree::bytes_per_body + (is_double ? 2 * sizeof(Vec4) : 0);
    return (is_double ? 2 * single : single) + (options.method == Method::tree ? tree : 0);
}

void Simulation::step(const Step& step) {
    for (start(step); in_step();) proceed();
}

} // namespace nbody
