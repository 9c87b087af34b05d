// baton bench: each benchmark beside its baseline.
#include <commands.hpp>

#include "benchmark.hpp"

#include <baton/core/system.hpp>
#include <baton/timing/json.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

std::vector<Benchmark> benchmarks_named(const std::string& prefix) {
    std::vector<Benchmark> all;
    add_nbody_benchmarks(all);
    add_particles_benchmarks(all);
    add_draw_benchmarks(all);
    add_geometry_benchmarks(all);
    add_frame_benchmarks(all);
    add_serve_benchmarks(all);
    add_filters_benchmarks(all);
    add_file_benchmarks(all);
    add_splat_benchmarks(all);
    add_interop_benchmarks(all);
    add_launch_benchmarks(all);
    add_timing_benchmarks(all);
    std::string names;
    for (const Benchmark& benchmark : all) names += "\n  " + benchmark.name;
    std::erase_if(all,
                  [&](const Benchmark& benchmark) { return !benchmark.name.starts_with(prefix); });
    if (all.empty())
        throw Error{Errc::bad_usage, "run benchmark", prefix,
                    "no name starts so; there are" + names};
    return all;
}

} // namespace

int bench_command(CommandLine& flags) {
    const DeviceOptions wanted =
        parse_device(flags.value("device", "TEXT", "auto, cpu, cuda or cuda:N").value_or("auto"));
    const std::optional<Path> report = flags.report_path();
    const std::string prefix = flags.operand("PREFIX", "Only names that start so").value_or("");
    if (!flags.finish()) return 0;
    const std::vector<Benchmark> benchmarks = benchmarks_named(prefix);

    const Device device{wanted}, cpu{{.backend = Backend::cpu}};
    const auto print = [&](const std::string& line) {
        if (report == "-")
            std::fputs(line.c_str(), stderr);
        else
            write_standard_output(line);
    };
    print(fmt::format("{}\n{:<32}{:>11}{:>13}{:>9}\n", device.name(), "", "us", "baseline us",
                      "speed"));
    Json::List results, skipped;
    for (const Benchmark& benchmark : benchmarks) {
        if (interrupted()) break;
        try {
            if (benchmark.backend == Backend::cuda && device.backend() != Backend::cuda)
                throw Error{Errc::unavailable, "run", benchmark.name, "it needs CUDA"};
            const auto [us, baseline, baseline_us] =
                benchmark.measure(benchmark.backend == Backend::cpu ? cpu : device);
            const std::string comparison =
                std::isnan(baseline_us) ? ""
                                        : fmt::format("{:>13.{}f}{:>8.2f}x", baseline_us,
                                                      baseline_us < 100 ? 2 : 0, baseline_us / us);
            print(fmt::format("{:<32}{:>11.{}f}{:<22}  {}\n", benchmark.name, us, us < 100 ? 2 : 0,
                              comparison, baseline));
            results.push_back(Json::object(
                {{"name", benchmark.name},
                 {"us", us},
                 {"baseline", baseline},
                 {"baseline_us", std::isnan(baseline_us) ? Json{} : Json{baseline_us}}}));
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable)
                throw Error{error.code(), "run", benchmark.name, error.what()};
            print(fmt::format("{:<32}skipped: {}\n", benchmark.name, error.cause()));
            skipped.push_back(Json::object({{"name", benchmark.name}, {"reason", error.cause()}}));
        }
    }
    if (report)
        write_report(
            *report,
            Json::object({{"device", device.name()}, {"results", results}, {"skipped", skipped}}));
    return 0;
}

} // namespace baton::tools
