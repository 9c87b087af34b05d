#pragma once

#include <baton/diagnostics/profile/report.hpp>

namespace baton::tools {

/// Reads what `--json` wrote. Throws `bad_input`, naming the result and key that are at fault.
profile::Report read_report(const Path& path);

} // namespace baton::tools
