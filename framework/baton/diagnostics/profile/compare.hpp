// What changed between two reports.
#pragma once

#include <baton/diagnostics/profile/report.hpp>

namespace baton::profile {

struct Change {
    Case what;
    double old_us, us;

    bool slower() const { return us > old_us; }
};

struct Comparison {
    Index compared = 0;          ///< Cases that both reports hold.
    std::vector<Change> changes; ///< Those beyond noise, worst first.
    /// How the machines or the settings differ, and what can no longer be measured.
    std::vector<std::string> warnings;
    /// Routes that the old report measured, and that now fail. Each is a regression.
    std::vector<std::string> lost_routes;

    /// Baton's own cases that got slower. The bare calls show only how the machine changed.
    std::vector<Case> regressions() const;
};

/// The result for this case; null if the report has none.
const Result* find(const Report& report, const Case& what);

/// A change is beyond noise if it is more than `tolerance` (a fraction), three times the two
/// results' own noise, and 2 microseconds.
Comparison compare(const Report& old, const Report& now, double tolerance = 0.1);

} // namespace baton::profile
