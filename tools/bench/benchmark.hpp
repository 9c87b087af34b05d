#pragma once

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>

namespace baton::tools {

/// Microseconds for the same job, done our way and another way in the same run.
struct Measurement {
    double us;
    std::string baseline;
    double baseline_us;
};

struct Benchmark {
    std::string name;
    Backend backend;
    /// Warms up, checks its own result, and gives medians. Throws `unavailable` to be skipped.
    std::function<Measurement(const Device&)> measure;
};

/// What a benchmark throws in place of a time when its result is wrong.
inline Error wrong_result(std::string_view cause) {
    return {Errc::wrong_result, "trust the benchmark", "", cause};
}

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

} // namespace baton::tools
