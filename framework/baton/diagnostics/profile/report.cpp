#include <baton/diagnostics/profile/report.hpp>

#include <baton/core/text.hpp>
#include <baton/gl/format.hpp>

#include <fmt/core.h>

#include <bit>

namespace baton::profile {

std::string name_of(const Resource& resource) {
    return resource ? gl::to_string(*resource) : "buffer";
}

std::string Way::route_name() const {
    return fmt::format("{}{}", bare ? "bare-" : "", to_string(route));
}

std::string Way::name() const {
    return latency > 0 ? fmt::format("{}+{}", route_name(), latency) : route_name();
}

std::string Case::size_name() const {
    const std::string each = resource && extent.height > 1 && !std::has_single_bit(bytes())
                                 ? baton::to_string(extent)
                                 : format_bytes(double(bytes()));
    return count == 1 ? each : fmt::format("{} x {}", count, each);
}

std::string Case::job_name() const {
    return fmt::format("{} {} {}", name_of(resource), size_name(), to_string(direction));
}

std::string Case::way_name() const {
    return way.name() + (batched || way.bare ? "" : " apart");
}

std::string Case::name() const {
    return fmt::format("{}, {}", job_name(), way_name());
}

bool Case::same_job(const Case& other) const {
    // A report need not give a texture's shape.
    const bool shapes_differ =
        extent.height > 1 && other.extent.height > 1 && extent != other.extent;
    return resource == other.resource && direction == other.direction && count == other.count &&
           bytes() == other.bytes() && !shapes_differ;
}

std::vector<Job> jobs_of(const Report& report) {
    std::vector<Job> jobs;
    for (const Result& result : report.results) {
        if (jobs.empty() || !jobs.back().front()->what.same_job(result.what)) jobs.emplace_back();
        jobs.back().push_back(&result);
    }
    return jobs;
}

Json to_json(const Result& result) {
    const Case& what = result.what;
    const auto pixels = [&](Index length) { return what.resource ? Json{length} : Json{}; };
    return Json::object({{"route", what.way.route_name()},
                         {"resource", name_of(what.resource)},
                         {"direction", to_string(what.direction)},
                         {"bytes", what.bytes()},
                         {"width", pixels(what.extent.width)},
                         {"height", pixels(what.extent.height)},
                         {"count", what.count},
                         {"batched", what.batched},
                         {"latency_frames", what.way.latency},
                         {"us", result.us},
                         {"p99_us", result.p99_us},
                         {"gb_per_s", result.gb_per_s()},
                         {"noise", result.noise},
                         {"latency_us", result.latency_us},
                         {"cpu_blocked_us", result.cpu_blocked_us},
                         {"extra_bytes", result.extra_bytes},
                         {"map_us", result.split.map_us},
                         {"kernel_us", result.split.kernel_us},
                         {"unmap_us", result.split.unmap_us},
                         {"draw_us", result.split.draw_us},
                         {"frames", result.frames}});
}

Json to_json(const Report& report) {
    Json::List limits, results, skipped, advice;
    for (const Limit& limit : report.limits)
        limits.push_back(Json::object({{"name", limit.name}, {"gb_per_s", limit.gb_per_s}}));
    for (const Result& result : report.results) results.push_back(to_json(result));
    for (const auto& [name, reason, wrong] : report.skipped)
        skipped.push_back(Json::object({{"name", name}, {"reason", reason}, {"wrong", wrong}}));
    for (const std::string& sentence : advise(report)) advice.emplace_back(sentence);
    return Json::object({{"device", report.device},
                         {"driver", report.driver},
                         {"gl_renderer", report.gl_renderer},
                         {"window", report.window},
                         {"added_kernel_us", report.load.kernel_us},
                         {"added_draw_us", report.load.draw_us},
                         {"complete", report.complete},
                         {"limits", limits},
                         {"results", results},
                         {"skipped", skipped},
                         {"advice", advice}});
}

} // namespace baton::profile
