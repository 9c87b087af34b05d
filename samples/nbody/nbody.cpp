// The nbody sample: its parameters, its frame and its results.
#include "files/files.hpp"
#include "input.hpp"
#include "look/stars.hpp"
#include "tree_panel.hpp"

#include <baton/core/system.hpp>

#include <samples.hpp>

#include <fmt/core.h>

#include <climits>

namespace nbody {
namespace {

using namespace baton;

const std::string& choose_output(Setup& setup) {
    const std::string& path =
        setup.output_file("output", "Save the bodies at the end, as .hdf5, .csv or .tipsy");
    if (!path.empty()) check_output_name(path);
    return path;
}

std::string format_rate(double rate) {
    if (rate == 0) return "-";
    if (rate < 1e6) return fmt::format("{:.0f}", rate);
    return rate < 1e9 ? fmt::format("{:.1f} M", rate / 1e6) : fmt::format("{:.1f} G", rate / 1e9);
}

class Run {
public:
    explicit Run(Setup& setup)
        : output_(choose_output(setup)), method_(setup, !output_.empty()),
          start_(choose_bodies(setup, method_)), stats_(start_.bodies, start_.options.method),
          dt_(setup.parameter("dt", stats_.dt, {-1e300, 1e300},
                              {.help = "The time step; the default suits the bodies",
                               .slider = Range{stats_.dt / 20, stats_.dt * 10},
                               .follows_input = true})),
          softening_(
              setup.parameter("softening", stats_.softening, {0, 1e300},
                              {.help = "Plummer's softening length; the default suits the bodies",
                               .slider = Range{0, stats_.radius / 4},
                               .follows_input = true})),
          steps_per_frame_(
              setup.parameter("steps-per-frame", 1, {1, INT_MAX}, {.slider = Range{1, 100}})),
          stars_(setup, start_.bodies, stats_), tree_panel_(setup, start_.options.method),
          simulation_(Simulation::make(setup.queue(), start_.bodies, stats_, start_.options)),
          wants_results_(setup.wants_results()) {}

    void operator()(Frame& frame) {
        if (frame.advancing() && !advance()) frame.continue_later();
        record_energies(false);
        stars_.draw(frame, *simulation_, method_.repeatable());
        tree_panel_.draw(frame, *simulation_);
        frame.ui([&] {
            show_figures();
            tree_panel_.show(frame, *simulation_);
            stars_.show_figures();
        });
    }

    void finish(Json& results) {
        results.set("bodies", start_.bodies.all.size());
        results.set("total_mass", total_mass(start_.bodies));
        const bool only_converts = steps_ == 0 && !output_.empty();
        if (!only_converts) results.set("method", simulation_->tree() ? "tree" : "direct");
        if (steps_ > 0) {
            if (wants_results_) measure_at_end(results);
            simulation_->abandon_step();
            simulation_->read_back(start_.bodies);
            for (const Body& body : start_.bodies.all)
                if (!is_finite(body.position) || !is_finite(body.velocity)) throw not_finite();
            results.set("steps", steps_);
            results.set("raster", to_string(stars_.raster()));
            results.set("time", simulation_->time());
            results.set("dt", dt_);
            results.set("softening", softening_);
            results.set("g", start_.bodies.g);
            results.set("kernel",
                        simulation_->uses_tuned_kernel(step(0, false)) ? "tuned" : "element");
        }
        if (!output_.empty()) write_bodies(output_, start_.bodies, softening_);
    }

private:
    Step step(double dt, bool measure_energy) const {
        return {dt, softening_, method_.repeatable(), measure_energy};
    }

    /// Returns false if the frame's steps are not done after a tenth of a second.
    bool advance() {
        // The energy is also what shows that a run has blown up, so it is measured regularly.
        const std::int64_t steps_per_measurement =
            std::min<std::int64_t>(8LL * steps_per_frame_, 256);
        const double start = now_us();
        while (steps_in_frame_ < steps_per_frame_) {
            if (now_us() - start > 90e3) return false;
            if (!simulation_->in_step())
                simulation_->start(
                    step(dt_, (steps_ + 1) % steps_per_measurement == 0 || dt_ == 0));
            simulation_->proceed();
            if (simulation_->in_step()) continue;
            ++steps_in_frame_;
            count_step();
        }
        steps_in_frame_ = 0;
        return true;
    }

    void count_step() {
        ++steps_;
        const double now = now_us();
        if (now - rate_since_us_ < 500e3) return;
        if (rate_since_us_ > 0)
            steps_per_second_ = 1e6 * double(steps_ - rate_since_step_) / (now - rate_since_us_);
        rate_since_us_ = now;
        rate_since_step_ = steps_;
    }

    void record_energies(bool wait) {
        for (const Energy& energy : simulation_->take_energies(wait)) {
            if (!std::isfinite(energy.total())) throw not_finite();
            if (!first_energy_) first_energy_ = energy;
            last_energy_ = energy;
            // Relative to the total or the kinetic energy, whichever is more: the total can be 0.
            const double scale = std::max(std::abs(first_energy_->total()), first_energy_->kinetic);
            drifts_.add(scale > 0 ? (energy.total() - first_energy_->total()) / scale : 0);
        }
    }

    Error not_finite() const {
        return {Errc::not_finite, "go on", "",
                fmt::format("the bodies became non-finite within {} steps; where bodies meet or "
                            "coincide, use a larger --softening or a smaller --dt",
                            std::max<std::int64_t>(steps_, 1))};
    }

    /// Costs one more step, so an interrupted run skips it unless the step takes a single launch.
    void measure_at_end(Json& results) {
        simulation_->start(step(0, true));
        do simulation_->proceed();
        while (simulation_->in_step() && !interrupted());
        const bool measured = !simulation_->in_step();
        record_energies(true);
        results.set("energy_start", first_energy_->total());
        if (!measured) return;
        results.set("energy_end", last_energy_->total());
        if (Tree* const tree = simulation_->tree()) {
            const ForceError error{tree->measure_errors(2048)};
            results.set("force_error_median", error.median);
            results.set("force_error_p99", error.percentile_99);
        }
    }

    void show_figures() const {
        const auto count = double(start_.bodies.all.size());
        const std::vector<double> drifts = drifts_.latest();
        ui::heading("Simulation");
        ui::figure("Bodies", fmt::format("{}", start_.bodies.all.size()));
        ui::figure("Time", fmt::format("{:.4g}", simulation_->time()));
        ui::figure("Kernel", simulation_->uses_tuned_kernel(step(0, false)) ? "tuned" : "element");
        if (simulation_->tree())
            ui::figure("Bodies a second", format_rate(count * steps_per_second_));
        else
            ui::figure("Interactions a second", format_rate(count * count * steps_per_second_));
        ui::figure("Energy drift", drifts.size() < 2 ? "-" : fmt::format("{:+.1e}", drifts.back()));
        ui::plot(drifts);
    }

    const std::string& output_;
    MethodChoice method_;
    Start start_;
    Statistics stats_;
    const double& dt_;
    const double& softening_;
    const int& steps_per_frame_;
    Stars stars_;
    TreePanel tree_panel_;
    std::unique_ptr<Simulation> simulation_;
    bool wants_results_;

    std::int64_t steps_ = 0, steps_in_frame_ = 0, rate_since_step_ = 0;
    double rate_since_us_ = 0, steps_per_second_ = 0;
    std::optional<Energy> first_energy_, last_energy_;
    History drifts_{300};
};

} // namespace

const Sample sample{"nbody",
                    "Gravity by all pairs or by a tree, each a tuned kernel with a plain twin",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace nbody
