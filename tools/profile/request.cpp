#include "request.hpp"

#include "parse.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace baton::tools {
namespace {

/// Reads flags, and remembers the name of the last one that was given.
struct FlagReader {
    /// The values of a flag that can be repeated, or hold several between commas.
    template <class Parse>
    auto list(const std::string& name, const std::string& placeholder, const std::string& help,
              const Parse& parse) {
        std::vector<std::invoke_result_t<const Parse&, std::string_view>> values;
        for (const std::string_view text : flags.values(name, placeholder + ",...", help))
            for (Index start = 0, end = 0; start <= text.size(); start = end + 1) {
                end = std::min(text.find(',', start), text.size());
                values.push_back(parse(trim(text.substr(start, end - start))));
                last_given = name;
            }
        return values;
    }

    template <class T> static auto within(const std::string& name, T low, T high) {
        return [=](std::string_view text) {
            const std::optional<T> value = parse_number<T>(text);
            if (value && *value >= low && *value <= high) return *value;
            throw Error{Errc::bad_usage, fmt::format("use --{}", name), text,
                        fmt::format("give a {}number from {} to {}",
                                    std::is_integral_v<T> ? "whole " : "", low, high)};
        };
    }

    double number(const std::string& name, double fallback, double low, double high,
                  const std::string& help) {
        const auto text = flags.value(name, "N", help);
        if (text) last_given = name;
        return text ? within(name, low, high)(*text) : fallback;
    }

    std::optional<bool> flag(const std::string& name, const std::string& help) {
        const std::optional<bool> value = flags.flag(name, help);
        if (value) last_given = name;
        return value;
    }

    std::optional<Path> output(const std::string& name, const std::string& help) {
        const auto path = flags.value(name, "FILE", help);
        if (path && path != "-") check_writable(*path);
        return path;
    }

    CommandLine& flags;
    std::string last_given;
};

profile::PlanOptions read_plan(FlagReader& read) {
    profile::PlanOptions plan;
    plan.quick = read.flag("quick", "A smaller sweep, in under 20 seconds").value_or(false);
    const auto routes =
        read.list("route", "NAME", "map, export or copy; auto is all that work", parse_route);
    if (std::ranges::count(routes, std::optional<Route>{}) == 0)
        for (const auto& route : routes) plan.routes.push_back(*route);
    plan.resources = read.list("format", "NAME", "buffer, or a texture's format: rgba8, r32f...",
                               parse_resource);
    plan.sizes = read.list("size", "SIZE", "Bytes, as 16MiB, or pixels, as 3840x2160", parse_size);
    plan.directions = read.list("direction", "NAME", "to-gl, from-gl or both", parse_direction);
    plan.counts = read.list("count", "N", "Resources in each frame",
                            FlagReader::within<Index>("count", 1, max_resources));
    plan.batched = read.flag("batched", "Only map them together; --no-batched, only one by one");
    plan.latencies = read.list("latency", "N", "Frames by which export may lag; 0 rules it out",
                               FlagReader::within("latency", 0, max_latency));
    plan.bare =
        read.flag("bare", "Time the bare driver calls too; --no-bare does not").value_or(true);
    return plan;
}

/// A report may replace the one that it was compared with. No other file is named twice.
void check_files_differ(const ProfileRequest& request) {
    const auto resolved = [](const Path& path) {
        std::error_code unknown;
        return path == "-" ? path
                           : std::filesystem::weakly_canonical(absolute(path, unknown), unknown);
    };
    std::set<Path> taken;
    for (const auto& path : {request.json, request.load, request.compare})
        if (path) taken.insert(resolved(*path));
    for (const auto& path : {request.csv, request.html})
        if (path && !std::filesystem::is_other(*path) && !taken.insert(resolved(*path)).second)
            throw Error{Errc::bad_usage, "write", path->string(),
                        "another flag names the same file"};
}

} // namespace

std::optional<ProfileRequest> read_request(CommandLine& flags) {
    ProfileRequest request;
    FlagReader read{flags};
    flags.start_group("What to measure");
    request.plan = read_plan(read);
    request.profiler.load = {read.number("kernel-us", 0, 0, 1e6, "Add this much work for kernels"),
                             read.number("draw-us", 0, 0, 1e6, "Add this much work for GL")};

    flags.start_group("How");
    const auto device = flags.value("device", "TEXT", "auto, cpu, cuda or cuda:N");
    if (device) read.last_given = "device";
    request.device = parse_device(device.value_or("auto"));
    const auto window = read.flag("window", "Measure with a window, which each frame swaps");
    const auto headless = read.flag("headless", "Measure without one, as is usual");
    if (window && window == headless)
        throw Error{Errc::bad_usage, "profile", "", "give --window or --headless, not both"};
    request.window = window.value_or(!headless.value_or(true));
    const bool few = request.plan.sizes.size() == 1 && request.plan.directions.size() == 1;
    request.profiler.case_us = 1e3 * read.number("case-ms",
                                                 request.plan.quick ? 40
                                                 : few              ? 600
                                                                    : 150,
                                                 1, 60e3, "Measure each case for this long");
    if (request.plan.quick) request.profiler.least_frames = 3;
    flags.flag("live", "Open the gallery's page instead, which takes a sample's flags");
    const std::string measuring = read.last_given;

    flags.start_group("Results");
    request.json = flags.report_path();
    request.csv = read.output("csv", "Write a row for each case");
    request.html = read.output("html", "Write one page, with charts");
    request.compare = flags.value("compare", "FILE", "Fail if slower than this saved report");
    request.tolerance =
        read.number("tolerance", 10, 0, 1000, "The least change that counts, in percent") / 100;
    request.load = flags.value("load", "FILE", "Show a saved report instead of measuring");
    if (!flags.finish()) return std::nullopt;

    if (request.load && !measuring.empty())
        throw Error{Errc::bad_usage, "use flag", fmt::format("--{}", measuring),
                    "with --load nothing is measured"};
    check_files_differ(request);
    return request;
}

} // namespace baton::tools
