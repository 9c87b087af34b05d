// Private to the profiler: the frames of one case, and their times.
#pragma once

#include <baton/diagnostics/detail/profile/subject.hpp>
#include <baton/diagnostics/profile/profiler.hpp>

#include <deque>

namespace baton::profile {

class Trial {
public:
    /// `seed` sets its patterns apart from what earlier trials left in memory.
    Trial(const Interop& interop, KernelSide& kernels, GlSide& gl, const Case& what, Uint32 seed,
          const ProfilerOptions& options);

    const Case& what() const { return what_; }
    /// Adds about this long to its measurements, or the fewest frames that give each figure, and
    /// verifies them. Nothing if it was told to stop.
    std::optional<Result> run(double budget_us);

private:
    enum class Pace { flowing, stage_by_stage };

    /// Gives the time that the host spent in each stage.
    Split frame(Pace pace);
    void kernels_turn(Pace pace, Split& spent);
    void gl_turn(Pace pace, Split& spent);
    template <class Body> void stage(Pace pace, Split& spent, double Split::* which, Body body);
    Uint32 stamp(Index version, Index resource) const;
    void wait();

    /// Calls `body` at least `least` times, and until the time is up. False if told to stop.
    bool repeat(Index least, double duration_us, const std::function<void()>& body) const;
    void time_latency();
    Result result() const;

    Case what_;
    gl::Context context_;
    KernelSide& kernels_;
    GlSide& gl_;
    Uint32 seed_;
    const ProfilerOptions& options_;
    std::unique_ptr<Subject> subject_;

    /// Counts the writes of either side.
    Index version_ = 0;
    std::vector<unsigned> ids_;
    std::deque<gl::Fence> in_flight_;
    std::vector<double> frames_us_, blocked_us_, latencies_us_;
    std::vector<Split> splits_;
};

} // namespace baton::profile
