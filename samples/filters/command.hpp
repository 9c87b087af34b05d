#pragma once

#include "jobs.hpp"

namespace filters {

/// The batch command that does this job, quoted for a POSIX shell.
std::string command_for(const Job& job, const Filters& chain, int quality);

} // namespace filters
