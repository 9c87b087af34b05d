// Runs and times the frames of one profiled case.
#pragma once

#include <baton/diagnostics/detail/profile/resource_set.hpp>
#include <baton/diagnostics/profile/profiler.hpp>

#include <deque>

namespace baton::profile {

class Measurement {
public:
    /// `seed` makes its patterns differ from those that earlier measurements left in memory.
    Measurement(const Interop& interop, KernelWorkload& kernels, GlWorkload& gl, const Case& what,
                Uint32 seed, const ProfilerOptions& options);

    const Case& what() const { return what_; }
    /// Measures for about `budget_us` more, but for at least the frames that each figure needs, and
    /// verifies the data. Nothing if it was told to stop.
    std::optional<Result> run(double budget_us);

private:
    enum class Pacing { pipelined, stage_by_stage };

    /// Gives the time that the host spent in each stage.
    Split frame(Pacing pacing);
    void run_kernels(Pacing pacing, Split& spent);
    void run_gl(Pacing pacing, Split& spent);
    template <class Body> void stage(Pacing pacing, Split& spent, double Split::* which, Body body);
    Uint32 pattern_id(Index version, Index resource) const;
    void wait();

    /// Calls `body` at least `least` times, and until the time is up. False if told to stop.
    bool repeat(Index least, double duration_us, const std::function<void()>& body) const;
    void time_latency();
    Result result() const;

    Case what_;
    gl::Context context_;
    KernelWorkload& kernels_;
    GlWorkload& gl_;
    Uint32 seed_;
    const ProfilerOptions& options_;
    std::unique_ptr<ResourceSet> resources_;

    /// Counts the writes by kernels and by GL.
    Index version_ = 0;
    std::vector<unsigned> ids_;
    std::deque<gl::Fence> in_flight_;
    std::vector<double> frames_us_, blocked_us_, latencies_us_;
    std::vector<Split> splits_;
};

} // namespace baton::profile
