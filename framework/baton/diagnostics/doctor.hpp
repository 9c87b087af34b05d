// What works on this machine, why the rest does not, and what to do about it.
#pragma once

#include <baton/core/surroundings.hpp>
#include <baton/interop/interop.hpp>
#include <baton/timing/json.hpp>

#include <map>

namespace baton {

struct Check {
    std::string name;
    bool ok;
    std::string detail; ///< What was found, or the cause.
    std::string remedy; ///< Empty if it is ok.
};

struct Diagnosis {
    Backend backend = Backend::cpu;
    /// The best route that carried data both ways. Nothing if none did, and then nothing can be
    /// drawn.
    std::optional<Route> route;
    std::vector<Check> checks;
};

struct DoctorOptions {
    /// The context to share with, which must be current. Left empty, a headless one is made.
    std::optional<gl::Context> context{};

    // A call into a driver cannot be cancelled. With these, a supervisor such as `baton doctor` can
    // end a process that hangs, and start another that skips that check.
    /// Called before each check with its name, and at the end with none.
    std::function<void(const Diagnosis& so_far, std::string_view next)> progress{};
    /// Checks to report as failed without trying them, each with its cause.
    std::map<std::string, std::string> given_up{};
    /// How long to wait for another program to answer.
    double patience_seconds = 10;

    // Tests replace these.
    std::function<std::shared_ptr<const cuda::Driver>()> open_driver{};
    Surroundings surroundings = Surroundings::here();
};

/// Runs real kernels and round trips. What fails becomes a check, not an exception.
Diagnosis diagnose(const DoctorOptions& options = {});

/// For `write_report`.
Json to_json(const Diagnosis& diagnosis);

} // namespace baton
