#include "output.hpp"

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::tools {
namespace {

using profile::Result;

template <double Result::* figure> std::string time_of(const Result& result) {
    return format_duration(result.*figure);
}

template <double profile::Split::* stage> std::string stage_of(const Result& result) {
    return format_duration(result.split.*stage);
}

/// A list item, broken between words.
std::string item(std::string_view text) {
    constexpr Index width = 96;
    std::string lines = "- ";
    while (text.size() > width && text.rfind(' ', width) != std::string_view::npos) {
        const Index space = text.rfind(' ', width);
        (lines += text.substr(0, space)) += "\n  ";
        text.remove_prefix(space + 1);
    }
    return (lines += text) += '\n';
}

std::string machine_of(const profile::Report& report) {
    std::string text =
        fmt::format("Kernels  {}\nGL       {}, {}\nDriver   {}\n", report.device,
                    report.gl_renderer, report.window ? "in a window" : "headless", report.driver);
    if (report.load != profile::Load{})
        text += fmt::format("Added    {} of kernels and {} of drawing in each frame\n",
                            format_duration(report.load.kernel_us),
                            format_duration(report.load.draw_us));
    for (const profile::Limit& limit : report.limits)
        text += fmt::format("{:<9}{} GB/s {}\n", &limit == &report.limits.front() ? "Limits" : "",
                            format_speed(limit.gb_per_s), limit.name);
    return text;
}

std::string rows_of(const profile::Report& report) {
    Index size_width = 14, way_width = 0;
    for (const Result& result : report.results) {
        size_width = std::max(size_width, result.what.size_name().size() + 2);
        way_width = std::max(way_width, result.what.way_name().size());
    }
    std::string text, group;
    for (const profile::Job& job : jobs_of(report)) {
        const profile::Case& what = job.front()->what;
        const std::string title =
            fmt::format("{} {}", profile::name_of(what.resource), to_string(what.direction));
        if (std::exchange(group, title) != title) {
            text += fmt::format("\n{:<{}}", title, size_width + way_width + 2);
            for (const Column& column : columns()) text += fmt::format("{:>9}", column.title);
            text += '\n';
        }
        const Result* best = best_of(job);
        for (const Result* result : job) {
            text += fmt::format("  {:<{}}{} {:<{}}", result == job.front() ? what.size_name() : "",
                                size_width - 2, result == best ? '*' : ' ', result->what.way_name(),
                                way_width);
            for (const Column& column : columns())
                text += fmt::format(" {:>8}", column.text(*result));
            text += '\n';
        }
    }
    return text +
           "\nMedian and p99 are of whole frames; the last four columns are each timed alone." +
           (text.find('*') == std::string::npos ? "\n" : " * is Baton's fastest.\n");
}

std::string changes_of(const profile::Comparison& comparison) {
    std::string text = fmt::format("\n{}\n", summary_of(comparison));
    for (const profile::Change& change : comparison.changes)
        text +=
            fmt::format("  {:<8}{:<46}{:>9} ->{:>9}{:>8}\n", change.slower() ? "slower" : "faster",
                        change.what.name(), format_duration(change.old_us),
                        format_duration(change.us), percent_of(change));
    return text;
}

/// A CSV cell. Every string is one of Baton's own names, so none needs quotes.
std::string cell_of(const Json& value) {
    if (std::holds_alternative<std::nullptr_t>(value.value())) return "";
    if (const auto* text = std::get_if<std::string>(&value.value())) return *text;
    if (const auto* number = std::get_if<double>(&value.value()))
        return fmt::format("{:.7g}", *number);
    return value.text();
}

} // namespace

std::string format_speed(double gb_per_s) {
    if (gb_per_s >= 99.95) return fmt::format("{:.0f}", gb_per_s);
    return gb_per_s < 0.1 ? fmt::format("{:.4f}", gb_per_s) : fmt::format("{:#.3g}", gb_per_s);
}

const Result* best_of(const profile::Job& job) {
    profile::Job own = job;
    std::erase_if(own, [](const Result* result) { return result->what.way.bare; });
    return own.size() > 1 ? std::ranges::min(own, {}, &Result::us) : nullptr;
}

const std::vector<Column>& columns() {
    using profile::Split;
    static const std::vector<Column> all{
        {"median", "From one frame to the next", time_of<&Result::us>},
        {"p99", "Only 1 frame in 100 takes longer", time_of<&Result::p99_us>},
        {"GB/s", "Data handed over; both ways counts once",
         [](const Result& result) { return format_speed(result.gb_per_s()); }},
        {"latency", "From an idle start until the data has been read",
         time_of<&Result::latency_us>},
        {"blocked", "The calling thread's time in map and unmap", time_of<&Result::cpu_blocked_us>},
        {"extra", "Memory beyond one copy",
         [](const Result& result) { return format_bytes(double(result.extra_bytes)); }},
        {"map", "Timed alone", stage_of<&Split::map_us>},
        {"kernel", "Timed alone", stage_of<&Split::kernel_us>},
        {"unmap", "Timed alone", stage_of<&Split::unmap_us>},
        {"draw", "Timed alone", stage_of<&Split::draw_us>}};
    return all;
}

std::vector<std::string> missing_from(const profile::Report& report) {
    std::vector<std::string> lines;
    lines.reserve(report.skipped.size() + 1);
    for (const auto& [name, reason, wrong] : report.skipped)
        lines.push_back(fmt::format("{}: {}{}", name, wrong ? "WRONG DATA: " : "", reason));
    if (!report.complete) lines.emplace_back("the rest: the sweep was stopped");
    return lines;
}

std::string summary_of(const profile::Comparison& comparison) {
    const auto slower = Index(std::ranges::count_if(comparison.changes, &profile::Change::slower));
    return fmt::format("{} case{} compared: {} slower and {} faster beyond noise",
                       comparison.compared, comparison.compared == 1 ? "" : "s", slower,
                       comparison.changes.size() - slower);
}

std::string percent_of(const profile::Change& change) {
    return fmt::format("{:+.0f}%", 100 * (change.us / change.old_us - 1));
}

std::string table_of(const profile::Report& report,
                     const std::optional<profile::Comparison>& comparison) {
    std::string text = machine_of(report);
    if (!report.results.empty()) text += rows_of(report);
    const std::vector<std::string> missing = missing_from(report);
    if (!missing.empty()) text += "\nNot measured\n";
    for (const std::string& line : missing) text += item(line);
    const std::vector<std::string> advice = advise(report);
    if (!advice.empty()) text += "\nAdvice\n";
    for (const std::string& sentence : advice) text += item(sentence);
    return comparison ? text + changes_of(*comparison) : text;
}

std::string csv_of(const profile::Report& report) {
    const auto line = [](const Result& result, bool keys) {
        const Json json = to_json(result);
        std::string text;
        for (const auto& [key, value] : std::get<Json::Object>(json.value()))
            (text += keys ? key : cell_of(value)) += ',';
        text.back() = '\n';
        return text;
    };
    std::string text = line({}, true);
    for (const Result& result : report.results) text += line(result, false);
    return text;
}

} // namespace baton::tools
