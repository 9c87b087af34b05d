// What does a hand-over cost on this machine? In each frame one side writes every byte, and the
// other reads every byte and checks it.
#pragma once

#include <baton/diagnostics/profile/plan.hpp>
#include <baton/interop/interop.hpp>

#include <span>

namespace baton::profile {

struct ProfilerOptions {
    Load load{};
    double case_us = 150e3; ///< How long to measure each case for.
    Index least_frames = 5; ///< Measured even if they take longer than that.
    /// Called in each frame after GL's work, to swap a window.
    std::function<void()> present{};
    /// Called before each frame; true stops the measurement.
    std::function<bool()> stop{};
    /// Called as each case of a sweep starts.
    std::function<void(const Case& next, Index done, Index total)> progress{};
};

/// It makes resources and a queue of its own, so the `Interop` keeps its route and its timings. Use
/// it where the GL context is current. It rebinds storage buffers 0 and 1 and image 0.
class Profiler {
public:
    explicit Profiler(const Interop& interop, ProfilerOptions options = {});
    Profiler(Profiler&&) noexcept;
    Profiler& operator=(Profiler&&) noexcept;
    ~Profiler();

    /// Measures the limits, then the cases, smallest first. Those that cannot run here, or
    /// whose data arrives wrong, are listed as skipped.
    Report sweep(std::span<const Case> cases);

    /// One case; nothing if told to stop. Asking again for the same one adds to its frames. Throws
    /// `unavailable`, `unsupported`, `gl_failed` or `out_of_memory` if it cannot run here, and
    /// `wrong_result`.
    std::optional<Result> measure(const Case& what);
    /// Frees the last case's resources, and forgets its frames.
    void reset();

    /// A report with the machine's names and nothing else.
    Report empty_report() const;
    /// Times plain copies of this many bytes.
    std::vector<Limit> measure_limits(Index bytes);

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

} // namespace baton::profile
