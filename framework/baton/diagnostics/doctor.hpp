// What works on this machine, why the rest does not, and what to do about it.
#pragma once

#include <baton/core/surroundings.hpp>
#include <baton/interop/interop.hpp>

namespace baton {

struct Check {
    std::string name;
    bool ok;
    std::string detail; ///< What was found, or the cause.
    std::string remedy; ///< Empty if it is ok.
};

struct Diagnosis {
    Backend backend = Backend::cpu;
    /// The best that carried data both ways. Nothing if none did, and then nothing can be drawn.
    std::optional<Route> route;
    std::vector<Check> checks;
};

struct DoctorOptions {
    /// The context to share with, which must be current. Left empty, a headless one is made.
    std::optional<gl::Context> context;
    // Tests put their own in place of these.
    std::shared_ptr<const cuda::Driver> driver;
    Surroundings surroundings = Surroundings::here();
};

/// Runs real kernels and round trips. What fails becomes a check, not an exception.
Diagnosis diagnose(const DoctorOptions& options = {});

} // namespace baton
