// What `baton doctor --full` adds: each tuned kernel and each sample, against its twin.
#pragma once

#include <baton/diagnostics/doctor.hpp>

namespace baton::tools {

/// Runs those that `diagnosis` allows. Results are kept in the temporary folder, which must be this
/// doctor's own, so that after a crash the next process goes on from there.
std::vector<Check> run_full_checks(const Diagnosis& diagnosis, const DoctorOptions& options);

} // namespace baton::tools
