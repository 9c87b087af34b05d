// What `baton doctor --full` adds: each tuned kernel and each sample, against its twin.
#pragma once

#include <baton/diagnostics/doctor.hpp>

namespace baton::tools {

struct FullCheck {
    std::string name;
    /// Says what it found, or throws.
    std::function<std::string()> examine;
};

/// Those that can run, to judge by the usual checks.
std::vector<FullCheck> full_checks(const Diagnosis& diagnosis);

} // namespace baton::tools
