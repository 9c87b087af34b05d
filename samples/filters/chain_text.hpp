// A chain of filters as people type it.
#pragma once

#include "jobs.hpp"

namespace filters {

/// Each word is one filter, or several with | between them, as a settings file holds a chain.
Filters parse_chain(const baton::Words& words);
std::string chain_text(const Filters& chain);

/// The batch command that does this job, quoted for a POSIX shell.
std::string command_for(const Job& job, const Filters& chain, int quality);

} // namespace filters
