#pragma once

#include <checks/wrong_result.hpp>

#include <baton/compute/queue.hpp>

#include <cmath>

namespace baton::tools {

/// Microseconds for the same job, done our way and another way in the same run.
struct Measurement {
    double us;
    std::string baseline;
    double baseline_us; ///< NaN if it failed, and then `baseline` says why.
};

/// A baseline that fails costs only its own figure.
inline Measurement beside(double us, const std::string& baseline,
                          const std::function<double()>& time) {
    try {
        return {us, baseline, time()};
    } catch (const Error& error) {
        return {us, baseline + " failed: " + error.what(), NAN};
    }
}

struct Benchmark {
    std::string name;
    Backend backend;
    /// Warms up, checks its own result, and gives medians. Throws `unavailable` to be skipped.
    std::function<Measurement(const Device&)> measure;
};

void add_nbody_benchmarks(std::vector<Benchmark>& all);
void add_launch_benchmarks(std::vector<Benchmark>& all);
void add_timing_benchmarks(std::vector<Benchmark>& all);
void add_interop_benchmarks(std::vector<Benchmark>& all);
void add_particles_benchmarks(std::vector<Benchmark>& all);
void add_draw_benchmarks(std::vector<Benchmark>& all);
void add_geometry_benchmarks(std::vector<Benchmark>& all);
void add_frame_benchmarks(std::vector<Benchmark>& all);
void add_serve_benchmarks(std::vector<Benchmark>& all);
void add_filters_benchmarks(std::vector<Benchmark>& all);
void add_file_benchmarks(std::vector<Benchmark>& all);
void add_splat_benchmarks(std::vector<Benchmark>& all);

} // namespace baton::tools
