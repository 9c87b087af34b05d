// One whole step: drift, forces, kick.
#include "benchmark.hpp"

#include <checks/twins.hpp>

#include <nbody/scenes.hpp>
#include <nbody/simulation.hpp>

#include <baton/core/system.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

using nbody::Precision;

constexpr double softening = 0.01, dt = 1e-3;

/// The loop that anyone would write first: one thread, one pair at a time.
void scalar_step(std::vector<Vec4>& bodies, std::vector<Vec3>& velocities) {
    for (Index i = 0; i < bodies.size(); ++i) {
        Vec3 pull{};
        for (const Vec4& other : bodies) {
            const Vec3 offset = other.xyz() - bodies[i].xyz();
            const float inverse = 1 / std::sqrt(dot(offset, offset) + float(softening * softening));
            pull += offset * (other.w * inverse * inverse * inverse);
        }
        velocities[i] += pull * float(dt);
    }
    for (Index i = 0; i < bodies.size(); ++i) bodies[i] += Vec4{velocities[i] * float(dt), 0};
}

double time_scalar_steps(const nbody::Bodies& start) {
    std::vector<Vec4> bodies;
    std::vector<Vec3> velocities;
    for (const nbody::Body& body : start.all) {
        bodies.emplace_back(Vec3(body.position), float(body.mass));
        velocities.emplace_back(body.velocity);
    }
    const double us = time_runs([&] { scalar_step(bodies, velocities); }).median_us;
    if (!is_finite(bodies[0])) throw wrong_result("the baseline is not finite");
    return us;
}

double time_steps(const Device& device, const nbody::Bodies& bodies, Precision precision,
                  bool element_kernel) {
    Queue queue{device};
    const auto simulation =
        nbody::Simulation::make(queue, bodies, nbody::Statistics{bodies}, {precision});
    const nbody::Step step{dt, softening, element_kernel};
    // Short steps run several at a time between waits, as in a running program.
    const int steps = device.backend() == Backend::cuda && bodies.all.size() < 100'000 ? 10 : 1;
    const auto run = [&] {
        for (int i = 0; i < steps; ++i) simulation->step(step);
        queue.finish();
    };
    const double us = time_runs(run, {.least_runs = 5, .measure_us = 500e3}).median_us / steps;

    check_forces(*simulation, {precision}, bodies, softening);
    return us;
}

constexpr nbody::Step tree_step{dt, 0.001};

double time_one_step(const Device& device, const nbody::Bodies& bodies,
                     const nbody::SimulationOptions& options) {
    Queue queue{device};
    const auto simulation =
        nbody::Simulation::make(queue, bodies, nbody::Statistics{bodies, options.method}, options);
    simulation->step({0, tree_step.softening});
    queue.finish();
    const double start = now_us();
    simulation->step(tree_step);
    queue.finish();
    return now_us() - start;
}

Measurement measure_tree(const Device& device, Index count, nbody::Accuracy accuracy) {
    const nbody::Bodies bodies = nbody::make_scene("plummer", count, 1, 1 << 20);
    const nbody::SimulationOptions options{.method = nbody::Method::tree, .accuracy = accuracy};
    Queue queue{device};
    const auto simulation =
        nbody::Simulation::make(queue, bodies, nbody::Statistics{bodies, options.method}, options);
    const auto run = [&] {
        simulation->step(tree_step);
        queue.finish();
    };
    const double us = time_runs(run, {.least_runs = 5, .measure_us = 500e3}).median_us;

    check_forces(*simulation, options, {}, tree_step.softening);
    if (device.backend() == Backend::cpu)
        return beside(us, "all pairs", [&] { return time_one_step(device, bodies, {}); });
    return beside(us, "element kernel", [&] {
        return time_one_step(
            device, bodies,
            {.method = options.method, .accuracy = accuracy, .element_kernels = true});
    });
}

} // namespace

void add_nbody_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](std::string_view kind, Precision precision, Index count) {
        const bool on_cpu = kind == "cpu";
        all.push_back(
            {fmt::format("nbody/{}/{}", kind, count), on_cpu ? Backend::cpu : Backend::cuda,
             [=](const Device& device) -> Measurement {
                 const nbody::Bodies bodies = nbody::make_scene("collision", count, 1);
                 const double us = time_steps(device, bodies, precision, false);
                 if (on_cpu)
                     return beside(us, "scalar loop, one thread",
                                   [&] { return time_scalar_steps(bodies); });
                 return beside(us, "element kernel",
                               [&] { return time_steps(device, bodies, precision, true); });
             }});
    };
    for (const Index count : {16384, 65536, 262144}) add("single", Precision::single, count);
    add("double", Precision::full, 262144);
    add("cpu", Precision::single, 4096);

    const auto add_tree = [&](std::string_view kind, Index count, nbody::Accuracy accuracy) {
        all.push_back(
            {fmt::format("nbody/{}/{}", kind, count),
             kind == "cpu-tree" ? Backend::cpu : Backend::cuda,
             [=](const Device& device) { return measure_tree(device, count, accuracy); }});
    };
    for (const Index count : {1048576, 8388608}) add_tree("tree", count, nbody::Accuracy::normal);
    add_tree("tree-fine", 8388608, nbody::Accuracy::fine);
    add_tree("cpu-tree", 131072, nbody::Accuracy::normal);
}

} // namespace baton::tools
