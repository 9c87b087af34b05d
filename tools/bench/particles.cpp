// One whole step of colliding spheres: contacts, motion and sorting. The mean of the first 1,000.
#include "benchmark.hpp"

#include <checks/twins.hpp>

#include <particles/spheres/spheres.hpp>

#include <baton/timing/statistics.hpp>

#include <fmt/core.h>

#include <chrono>

namespace baton::tools {
namespace {

using namespace particles;

struct Run {
    double step_us, energy;
};

Run run_steps(const Device& device, const SphereOptions& options) {
    Queue queue{device};
    Spheres spheres{queue, options};
    queue.finish();
    const auto start = std::chrono::steady_clock::now();
    int steps = 0;
    for (; steps < 1000; steps += spheres.substeps({})) spheres.advance({}); // As the sample does.
    queue.finish();
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    return {taken.count() / steps, spheres.kinetic_energy() / double(options.count)};
}

Measurement measure(const Device& device, SphereOptions options) {
    check_spheres(device, options);
    const Run first = run_steps(device, options); // Also warms up.
    std::vector<double> times;
    for (int i = 0; i < (options.count > 2'000'000 ? 1 : 5); ++i) {
        const Run run = run_steps(device, options);
        if (run.energy != first.energy) throw wrong_result("two runs from one start ended apart");
        times.push_back(run.step_us);
    }
    options.element_kernels = true;
    return beside(summarise(times).median_us, "element kernel",
                  [&] { return run_steps(device, options).step_us; });
}

} // namespace

void add_particles_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](std::string_view kind, SphereScene scene, Index count) {
        all.push_back(
            {fmt::format("particles/{}/{}", kind, count), Backend::cuda, [=](const Device& device) {
                 try {
                     return measure(device, {.scene = scene, .count = count});
                 } catch (const Error& error) {
                     if (error.code() != Errc::bad_usage) throw;
                     throw Error{Errc::unavailable, "run", kind, error.cause()};
                 }
             }});
    };
    for (const Index count : {16384, 131072, 262144}) add("step", SphereScene::lattice, count);
    for (const Index count : {1'000'000, 10'000'000}) add("dam", SphereScene::dam, count);
}

} // namespace baton::tools
