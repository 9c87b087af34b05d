#include <baton/diagnostics/detail/profile/measurement.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <numeric>

namespace baton::profile {
namespace {

/// The frames that may be in flight, as in a window's swap chain.
constexpr Index frames_ahead = 2;

/// A ring delivers in bursts, in which the median frame is nearly free. So runs of frames are
/// averaged first. The result is sorted.
std::vector<double> means_of_runs(const std::vector<double>& values) {
    const Index length = std::clamp<Index>(values.size() / 5, 1, 20);
    std::vector<double> means;
    for (Index first = 0; first + length <= values.size(); first += length)
        means.push_back(std::accumulate(&values[first], &values[first] + length, 0.0) /
                        double(length));
    std::ranges::sort(means);
    return means;
}

} // namespace

Measurement::Measurement(const Interop& interop, KernelWorkload& kernels, GlWorkload& gl,
                         const Case& what, Uint32 seed, const ProfilerOptions& options)
    : what_(what), context_(interop.context()), kernels_(kernels), gl_(gl), seed_(seed),
      options_(options), resources_(make_resource_set(interop, kernels.queue(), what)) {
    for (Index i = 0; i < what.count; ++i) ids_.push_back(resources_->id(i));
}

Uint32 Measurement::pattern_id(Index version, Index resource) const {
    return version == 0 ? 0 : (seed_ + Uint32(version + 7919 * resource)) | 1U << 31U;
}

void Measurement::wait() {
    kernels_.queue().finish();
    glFinish();
    in_flight_.clear();
}

template <class Body>
void Measurement::stage(Pacing pacing, Split& spent, double Split::* which, Body body) {
    const double start = now_us();
    body();
    if (pacing == Pacing::stage_by_stage) {
        // Waiting for GL while kernels have the data would make the GPU switch to it and back.
        if (which == &Split::map_us || which == &Split::kernel_us)
            kernels_.queue().finish();
        else
            wait();
    }
    spent.*which += now_us() - start;
}

void Measurement::run_kernels(Pacing pacing, Split& spent) {
    const Index expected = what_.direction == Direction::to_gl ? 0 : version_;
    const Index written = what_.direction == Direction::from_gl ? 0 : ++version_;
    const Index batch = what_.batched ? what_.count : 1;
    for (Index first = 0; first < what_.count; first += batch) {
        std::vector<MappedResource> mapped;
        stage(pacing, spent, &Split::map_us, [&] { mapped = resources_->map(first, batch); });
        stage(pacing, spent, &Split::kernel_us, [&] {
            if (first == 0) kernels_.stay_busy();
            for (Index i = first; i < first + batch; ++i)
                kernels_.pass(what_, mapped[i - first],
                              {pattern_id(expected, i), pattern_id(written, i)});
        });
        stage(pacing, spent, &Split::unmap_us, [&] {
            resources_->unmap();
            for (Index i = first; i < first + batch; ++i) ids_[i] = resources_->id(i);
        });
    }
}

void Measurement::run_gl(Pacing pacing, Split& spent) {
    const Index sent = what_.direction == Direction::from_gl ? 0 : version_;
    const Index written = what_.direction == Direction::to_gl ? 0 : ++version_;
    stage(pacing, spent, &Split::draw_us, [&] {
        for (Index i = 0; i < what_.count; ++i) {
            const Index shown = sent - std::min(sent, resources_->lag(i));
            gl_.pass(what_, ids_[i], {pattern_id(shown, i), pattern_id(written, i)});
        }
        gl_.stay_busy();
        if (options_.present) options_.present();
        in_flight_.emplace_back(context_);
        glFlush(); // Without it, the GPU's switch between CUDA and GL is hidden.
    });
}

Split Measurement::frame(Pacing pacing) {
    Split spent;
    if (what_.direction == Direction::from_gl) run_gl(pacing, spent);
    run_kernels(pacing, spent);
    if (what_.direction != Direction::from_gl) run_gl(pacing, spent);
    if (in_flight_.size() > frames_ahead + Index(what_.way.latency)) {
        in_flight_.front().wait();
        in_flight_.pop_front();
    }
    return spent;
}

bool Measurement::repeat(Index least, double duration_us, const std::function<void()>& body) const {
    const double end = now_us() + duration_us;
    for (Index done = 0; done < least || now_us() < end; ++done) {
        if (options_.stop && options_.stop()) return false;
        body();
    }
    return true;
}

void Measurement::time_latency() {
    wait();
    const double start = now_us();
    const Index first = version_ + 1;
    do frame(Pacing::pipelined);
    while (version_ < first + resources_->lag(0));
    wait();
    latencies_us_.push_back(now_us() - start);
}

std::optional<Result> Measurement::run(double budget_us) {
    const Index ring = 2 * Index(what_.way.latency) + 1;
    double last = 0;
    const auto warm_up = [&] {
        frame(Pacing::pipelined);
        last = now_us();
    };
    const auto time_frame = [&] {
        const Split spent = frame(Pacing::pipelined);
        const double now = now_us();
        frames_us_.push_back(now - std::exchange(last, now));
        blocked_us_.push_back(spent.map_us + spent.unmap_us);
    };
    const auto time_stages = [&] { splits_.push_back(frame(Pacing::stage_by_stage)); };

    wait(); // Earlier work must not use up the warm-up time.
    // The warm-up also fills the pipeline, which is not drained before the timed frames.
    const bool finished = repeat(frames_ahead + ring, 0.15 * budget_us, warm_up) &&
                          repeat(options_.least_frames * ring, 0.6 * budget_us, time_frame) &&
                          repeat(1, 0.1 * budget_us, [&] { time_latency(); }) &&
                          repeat(1, 0.15 * budget_us, time_stages);
    wait();
    try {
        kernels_.verify(what_);
    } catch (const Error&) {
        gl_.verify(what_); // Resets GL's counters for the next case.
        throw;
    }
    gl_.verify(what_);
    return finished ? std::optional{result()} : std::nullopt;
}

Result Measurement::result() const {
    const auto median_of = [&](double Split::* which) {
        std::vector<double> values;
        values.reserve(splits_.size());
        for (const Split& split : splits_) values.push_back(split.*which);
        return summarise(values).median_us;
    };
    const std::vector<double> means = means_of_runs(frames_us_);
    const double us = summarise(means).median_us;
    const Index quarter = means.size() / 4;
    return {.what = what_,
            .us = us,
            .p99_us = summarise(frames_us_).p99_us,
            .noise = (means[means.size() - 1 - quarter] - means[quarter]) / 2 / us,
            .latency_us = summarise(latencies_us_).median_us,
            .cpu_blocked_us = summarise(means_of_runs(blocked_us_)).median_us,
            .extra_bytes = resources_->extra_bytes(),
            .split = {median_of(&Split::map_us), median_of(&Split::kernel_us),
                      median_of(&Split::unmap_us), median_of(&Split::draw_us)},
            .frames = frames_us_.size()};
}

} // namespace baton::profile
