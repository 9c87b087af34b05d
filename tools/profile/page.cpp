#include "output.hpp"
#include "svg_renderer.hpp"

#include <baton/core/text.hpp>

#include <baton_profile_style.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace baton::tools {
namespace {

using profile::Case;
using profile::Job;
using profile::Report;
using profile::Result;

constexpr Vec2 chart_size{35, 25};

std::string resource_and_direction(const Case& what) {
    return fmt::format("{} {}", profile::name_of(what.resource), to_string(what.direction));
}

/// Results under one title, in the order in which the titles first come.
struct Group {
    std::string title;
    std::vector<const Result*> results;
};

template <class Title> std::vector<Group> grouped(const Report& report, Title title_of) {
    std::vector<Group> groups;
    for (const Result& result : report.results) {
        const std::string title = title_of(result.what);
        auto group = std::ranges::find(groups, title, &Group::title);
        if (group == groups.end()) group = groups.insert(group, {title});
        group->results.push_back(&result);
    }
    return groups;
}

/// Only the groups in which `value` varies.
template <class Value> std::vector<Group> varying(std::vector<Group> groups, Value value) {
    std::erase_if(groups, [&](const Group& group) {
        return std::ranges::all_of(group.results, [&](const Result* result) {
            return value(result->what) == value(group.results.front()->what);
        });
    });
    return groups;
}

std::string section(std::string_view title, std::string_view note, const std::string& body,
                    std::string_view kind = "") {
    if (body.empty()) return "";
    return fmt::format("<section><h2>{}</h2>{}\n<div class=\"{}\">\n{}</div></section>\n", title,
                       note.empty() ? "" : fmt::format("<p>{}</p>", escaped(note)), kind, body);
}

std::string list_of(const std::vector<std::string>& items, std::string_view kind = "") {
    std::string html;
    for (const std::string& item : items) html += fmt::format("<li>{}</li>\n", escaped(item));
    return html.empty() ? "" : fmt::format("<ul class=\"{}\">{}</ul>", kind, html);
}

std::string heading_of(const Report& report) {
    std::string html = fmt::format(
        "<p class=\"brand\">Baton interop profile</p><h1>{}</h1><p>GL on {}, {} &middot; {}</p>\n",
        escaped(report.device), escaped(report.gl_renderer),
        report.window ? "in a window" : "headless", escaped(report.driver));
    html += "<div class=\"tiles\">";
    const auto tile = [&](const std::string& figure, std::string_view meaning) {
        html += fmt::format("<div><b>{}</b>{}</div>", figure, escaped(meaning));
    };
    for (const profile::Limit& limit : report.limits)
        tile(format_speed(limit.gb_per_s) + " GB/s", "plain copy, " + limit.name);
    if (report.load.kernel_us > 0) tile(format_duration(report.load.kernel_us), "of added kernels");
    if (report.load.draw_us > 0) tile(format_duration(report.load.draw_us), "of added drawing");
    tile(std::to_string(report.results.size()), "cases, with every byte checked");
    return html + "</div>\n";
}

std::string curves_of(const std::vector<Group>& groups, CurveChart chart) {
    std::string html;
    for (const Group& group : groups) {
        SvgRenderer renderer;
        chart.title = group.title;
        chart.results = group.results;
        draw_curves(renderer, chart_size, chart);
        html += renderer.finish(chart_size, group.title);
    }
    return html;
}

/// For each resource and direction, the job nearest in size to 16 MiB, about one screen.
std::string stage_bars_of(const std::vector<Job>& jobs) {
    const auto distance = [](const Job& job) {
        return std::pair{job[0]->what.count,
                         std::abs(std::log2(double(job[0]->what.bytes())) - 24)};
    };
    std::vector<const Job*> shown;
    Index most_ways = 0;
    for (const Job& job : jobs) {
        const auto alike = std::ranges::find_if(shown, [&](const Job* other) {
            return resource_and_direction(other->front()->what) ==
                   resource_and_direction(job.front()->what);
        });
        if (alike == shown.end())
            shown.push_back(&job);
        else if (distance(job) < distance(**alike))
            *alike = &job;
    }
    for (const Job* job : shown) most_ways = std::max(most_ways, job->size());
    const Vec2 size{chart_size.x, stage_bars_height(most_ways)};
    std::string html;
    for (const Job* job : shown) {
        SvgRenderer renderer;
        draw_stage_bars(renderer, size, job->front()->what.job_name(), *job);
        html += renderer.finish(size, job->front()->what.job_name());
    }
    return html;
}

std::string rows_of(const Job& job) {
    const Result* best = best_of(job);
    std::string html = "<tbody>";
    for (const Result* result : job) {
        html += fmt::format(
            R"(<tr class="{}"><td>{}</td><td><i style="background:#{:06x}"></i>{}</td>)",
            result == best          ? "best"
            : result->what.way.bare ? "bare"
                                    : "",
            result == job.front() ? result->what.size_name() : "", colour_of(result->what.way),
            result->what.way_name());
        for (const Column& column : columns())
            html += fmt::format("<td>{}</td>", column.text(*result));
        html += "</tr>\n";
    }
    return html + "</tbody>";
}

std::string tables_of(const std::vector<Job>& jobs) {
    std::string head = "<thead><tr><th>size</th><th>route</th>", html;
    for (const Column& column : columns())
        head += fmt::format("<th title=\"{}\">{}</th>", column.meaning, column.title);
    for (auto job = jobs.begin(); job != jobs.end();) {
        const std::string title = resource_and_direction(job->front()->what);
        html += fmt::format("<details{}><summary>{}</summary><table>{}</tr></thead>",
                            html.empty() ? " open" : "", title, head);
        for (; job != jobs.end() && resource_and_direction(job->front()->what) == title; ++job)
            html += rows_of(*job);
        html += "</table></details>\n";
    }
    return html;
}

std::string changes_table(const profile::Comparison& comparison) {
    std::string rows;
    for (const profile::Change& change : comparison.changes)
        rows += fmt::format(
            "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td class=\"{}\">{}</td></tr>\n",
            change.what.job_name(), change.what.way_name(), format_duration(change.old_us),
            format_duration(change.us), change.slower() ? "slower" : "faster", percent_of(change));
    return list_of(comparison.warnings, "warning") +
           fmt::format("<details open><summary>{}</summary>{}</details>", summary_of(comparison),
                       rows.empty() ? ""
                                    : fmt::format("<table><thead><tr><th>job</th><th>route</th>"
                                                  "<th>before</th><th>now</th><th>change</th></tr>"
                                                  "</thead><tbody>{}</tbody></table>",
                                                  rows));
}

std::string charts_of(const Report& report, const std::vector<Job>& jobs) {
    const std::vector<Group> sizes =
        varying(grouped(report,
                        [](const Case& what) {
                            return what.count == 1
                                       ? resource_and_direction(what)
                                       : fmt::format("{}, {} at once", resource_and_direction(what),
                                                     what.count);
                        }),
                std::mem_fn(&Case::bytes));
    const std::vector<Group> counts = varying(grouped(report,
                                                      [](Case what) {
                                                          what.count = 1;
                                                          return what.job_name();
                                                      }),
                                              std::mem_fn(&Case::count));
    return section("Time for a frame",
                   "By the size of the resource; lower is better. Dashed lines are the bare driver "
                   "calls, and export+N shows the data N frames late.",
                   curves_of(sizes, {}), "grid") +
           section(
               "Throughput",
               "In GB/s; higher is better. Level lines are plain copies, which do nothing else.",
               curves_of(sizes, {.y_axis = CurveChart::YAxis::speed, .limits = report.limits}),
               "grid") +
           section("Where the time goes",
                   "Each stage is waited for, so they add up to more than a frame in which they "
                   "overlap.",
                   stage_bars_of(jobs), "grid") +
           section("Several resources",
                   "Time for a frame by their number, in one mapping or apart.",
                   curves_of(counts, {.x_axis = CurveChart::XAxis::count}), "grid");
}

} // namespace

std::string page_of(const Report& report, const std::optional<profile::Comparison>& comparison) {
    const std::vector<Job> jobs = jobs_of(report);
    std::string body = heading_of(report);
    body += section("Advice", "", list_of(advise(report)));
    if (comparison) body += section("Changes", "", changes_table(*comparison));
    body += charts_of(report, jobs);
    body += section("Every case", "Baton's fastest way for each size is bold.", tables_of(jobs));
    body += section("Not measured", "", list_of(missing_from(report)));
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Baton profile: {}</title>
<style>
{}</style></head>
<body><main>
{}</main></body></html>
)",
                       escaped(report.device), profile_style::page_css.text(), body);
}

} // namespace baton::tools
