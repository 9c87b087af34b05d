#pragma once

#include "jobs.hpp"

#include <baton/app/sample.hpp>

namespace filters {

/// Runs the jobs with a progress bar, and lists them in `results`. With one job, a failure is
/// thrown. With several, each failure is reported, the rest go on, and the run fails at its end.
void run_batch(baton::Setup& setup, const std::vector<Job>& jobs, JobOptions options,
               baton::Json& results);

} // namespace filters
