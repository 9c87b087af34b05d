// Formats a report as a text table, as CSV or as an HTML page.
#pragma once

#include <baton/diagnostics/profile/compare.hpp>

namespace baton::tools {

struct Column {
    std::string_view title, meaning;
    std::string (*text)(const profile::Result& result);
};

/// The figures that the table and the page show.
const std::vector<Column>& columns();
/// The fastest of Baton's ways; null if there are fewer than two.
const profile::Result* best_of(const profile::Job& job);
/// "0.420", "12.5", "1840".
std::string format_speed(double gb_per_s);
/// What was not measured, and why.
std::vector<std::string> missing_from(const profile::Report& report);
/// "12 cases compared: 1 slower and 0 faster beyond noise".
std::string summary_of(const profile::Comparison& comparison);
/// "+25%".
std::string percent_of(const profile::Change& change);

/// The text table, followed by advice and then any comparison.
std::string table_of(const profile::Report& report,
                     const std::optional<profile::Comparison>& comparison);
/// CSV whose columns are the keys of the JSON report's results.
std::string csv_of(const profile::Report& report);
/// An HTML page that needs no other file, and runs no script.
std::string page_of(const profile::Report& report,
                    const std::optional<profile::Comparison>& comparison);

} // namespace baton::tools
