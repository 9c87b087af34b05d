// What the flags of baton profile ask for.
#pragma once

#include <baton/app/command_line.hpp>
#include <baton/diagnostics/profile/profiler.hpp>

namespace baton::tools {

struct ProfileRequest {
    DeviceOptions device;
    profile::PlanOptions plan;
    profile::ProfilerOptions profiler;
    bool window = false;
    double tolerance = 0;
    std::optional<Path> load, compare; ///< Saved reports.
    std::optional<Path> json, csv, html;

    /// Whether one of the files goes to standard output, in place of the table.
    bool uses_standard_output() const { return json == "-" || csv == "-" || html == "-"; }
};

/// Nothing if the help was printed instead. Throws `bad_usage`.
std::optional<ProfileRequest> read_request(CommandLine& flags);

} // namespace baton::tools
