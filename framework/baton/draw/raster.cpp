#include <baton/draw/raster.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace baton {
namespace {

constexpr std::array<std::string_view, 3> names{"auto", "compute", "gl"};

/// Off screen, a larger picture would cost more memory than the choice is worth.
constexpr double max_trial_pixels = 7680 * 4320;

gl::FramebufferOptions scratch_options() {
    return {.label = "raster trial", .format = format_of<Rgba16f>, .depth = true};
}

/// False if the draw ran out of memory or is unsupported. Other errors pass through.
bool try_draw(const std::function<void()>& draw) {
    try {
        draw();
        return true;
    } catch (const Error& error) {
        if (error.code() != Errc::out_of_memory && error.code() != Errc::unsupported) throw;
        return false;
    }
}

/// While it lives, all work is timed as one host stage, so that a path that loses adds no stages
/// of its own to the timings.
class TrialStage {
public:
    TrialStage(const Interop& interop, Queue& queue)
        : stage_(interop.time_host("raster trial")), timers_(detail::timers_of(interop)),
          queue_(queue), other_queue_(queue.share()) {
        swap_timers();
    }
    TrialStage(const TrialStage&) = delete;
    TrialStage& operator=(const TrialStage&) = delete;
    ~TrialStage() { swap_timers(); }

private:
    void swap_timers() noexcept {
        std::swap(queue_, other_queue_);
        std::swap(timers_, other_timers_);
    }

    StageTimer::Scope stage_;
    detail::InteropTimers& timers_;
    Queue& queue_;
    Queue other_queue_;
    detail::InteropTimers other_timers_;
};

} // namespace

std::string_view to_string(Raster raster) {
    return names.at(static_cast<Index>(raster));
}

std::vector<std::string> raster_names() {
    return {names.begin(), names.end()};
}

Raster parse_raster(std::string_view name) {
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end())
        throw Error{Errc::bad_usage, "choose raster", name, "it is not auto, compute or gl"};
    return static_cast<Raster>(found - names.begin());
}

IVec4 detail::current_viewport(const gl::Context& context, std::string_view label) {
    context.require("draw", label);
    const IVec4 viewport = gl::get_viewport();
    if (viewport.z <= 0 || viewport.w <= 0)
        throw Error{Errc::bad_argument, "draw", label,
                    "the viewport is empty; bind a framebuffer first"};
    return viewport;
}

bool RasterChoice::Workload::is_similar_to(const Workload& other) const {
    const auto near = [](double a, double b) { return a <= 2 * b && b <= 2 * a; };
    return near(count, other.count) && near(pixels, other.pixels) &&
           near(distance, other.distance) && route == other.route;
}

// It starts with the path that is never very slow: kernels, unless only GL has a GPU.
RasterChoice::RasterChoice(const Interop& interop)
    : interop_(interop),
      best_(interop.device().backend() == Backend::cuda || interop.context().is_software()
                ? Raster::compute
                : Raster::gl),
      shown_(best_) {}

void RasterChoice::draw(Queue& queue, Raster wanted, Index count, const Viewpoint& viewpoint,
                        const Draw& draw) {
    if (wanted != Raster::automatic) {
        contest_.reset();
        workload_ = {};
        return draw(shown_ = wanted, count);
    }

    const IVec4 viewport = detail::current_viewport(interop_.context(), "particles");
    const Workload workload{double(count), double(viewport.z) * viewport.w,
                            length(viewpoint.view[3].xyz()), interop_.route()};
    if (frames_++ == 0) {
        // Build the other path's shaders in the first frame, where the delay is not noticed.
        const TrialStage trial{interop_, queue};
        const gl::Framebuffer tiny{interop_.context(), {8, 8}, scratch_options()};
        const gl::DrawTarget target = tiny.bind();
        try_draw([&] { draw(challenger(), std::min<Index>(count, 1)); });
    }
    if (!contest_ && workload.pixels <= max_trial_pixels && !workload.is_similar_to(workload_)) {
        contest_ = Contest{};
        workload_ = workload;
    }
    const IVec2 size{viewport.z, viewport.w};
    const auto run_whole_contest = [&] {
        while (contest_ && contest_->fraction == 0) {
            const TrialStage trial{interop_, queue};
            const gl::DrawTarget target = bind_scratch(size);
            measure_incumbent(queue, count, draw);
        }
        while (contest_) measure_challenger(queue, count, size, draw);
    };
    // Each step waits for the GPU, which would show in later frames as a stutter.
    if (frames_ == 1 && !interop_.context().is_software() && !try_draw(run_whole_contest))
        contest_.reset();

    const auto show = [&] {
        shown_ = best_;
        // Until the first contest ends, the path on screen is timed under "raster trial" too.
        std::optional<TrialStage> trial;
        if (contest_ && !cost_us(challenger())) trial.emplace(interop_, queue);
        if (!contest_ || contest_->fraction > 0)
            draw(best_, count);
        else
            measure_incumbent(queue, count, draw);
    };
    if (!try_draw(show)) {
        contest_.reset();
        return draw(shown_ = best_ = challenger(), count);
    }
    if (contest_ && contest_->fraction > 0 &&
        !try_draw([&] { measure_challenger(queue, count, size, draw); }))
        contest_.reset();
}

std::optional<double> RasterChoice::measure(Queue& queue, Raster path, Index count,
                                            const Draw& draw) {
    const auto synchronised_now = [&] {
        queue.finish();
        glFinish();
        return now_us();
    };
    const double start = synchronised_now();
    draw(path, count);
    const double us = synchronised_now() - start;
    // The first run also allocates.
    contest_->least_us = contest_->runs == 0 ? us : std::min(contest_->least_us, us);
    if (++contest_->runs < (path == best_ ? 3 : 2)) return {};
    contest_->runs = 0;
    return contest_->least_us;
}

void RasterChoice::measure_incumbent(Queue& queue, Index count, const Draw& draw) {
    const std::optional<double> us = measure(queue, best_, count, draw);
    if (!us) return;
    costs_[best_ == Raster::gl] = us;
    contest_->fraction = 1;
    while (contest_->fraction * double(count) > 2000) contest_->fraction /= 4;
}

gl::DrawTarget RasterChoice::bind_scratch(IVec2 size) {
    std::optional<gl::Framebuffer>& scratch = contest_->scratch;
    if (!scratch || scratch->size() != size)
        scratch.emplace(interop_.context(), size, scratch_options());
    scratch->clear({});
    return scratch->bind();
}

void RasterChoice::measure_challenger(Queue& queue, Index count, IVec2 size, const Draw& draw) {
    const TrialStage trial{interop_, queue};
    std::optional<double> us;
    {
        const gl::DrawTarget target = bind_scratch(size);
        us = measure(queue, challenger(), Index(contest_->fraction * double(count)), draw);
    }
    if (us) record_challenger_time(*us);
}

void RasterChoice::record_challenger_time(double us) {
    Contest& contest = *contest_;
    const double to_beat = costs_[best_ == Raster::gl].value();
    const double us_per_fraction =
        contest.previous_us < 0 ? 0 : (us - contest.previous_us) / (0.75 * contest.fraction);
    const double estimate = us + std::max(us_per_fraction, 0.0) * (1 - contest.fraction);
    // The difference between two short runs is mostly noise, so it must be large to count.
    const bool lost = us > to_beat || (estimate > 2 * to_beat && us > 1.5 * contest.previous_us);
    if (contest.fraction < 1 && !lost) {
        contest.previous_us = us;
        contest.fraction *= 4;
        return;
    }
    costs_[challenger() == Raster::gl] = estimate;
    // It must win by a margin, so that two equal paths do not alternate.
    if (!lost && us < 0.9 * to_beat) best_ = challenger();
    contest_.reset();
}

} // namespace baton
