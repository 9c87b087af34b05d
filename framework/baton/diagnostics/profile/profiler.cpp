#include <baton/diagnostics/profile/profiler.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/diagnostics/detail/profile/measurement.hpp>
#include <baton/diagnostics/detail/toolkit.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::profile {
namespace {

/// Drivers grant more than there is and then page, so a failed allocation would come too late.
void check_fits(const Device& device, const Case& what) {
    const double copies = what.way.route == Route::map ? 2 : 3 + 2 * what.way.latency;
    const double needed = copies * double(what.bytes()) * double(what.count);
    const auto free = double(what.way.route == Route::copy
                                 ? std::min(device.free_memory(), available_host_memory())
                                 : device.free_memory());
    if (needed > 0.75 * free)
        throw Error{Errc::out_of_memory, "profile", what.name(),
                    fmt::format("it may need {}, and {} is free", format_bytes(needed),
                                format_bytes(free))};
}

void check_case(const Case& what) {
    const bool lags = what.way.latency != 0, exported = what.way.route == Route::exported;
    if (what.extent.empty() || what.count == 0 || (!what.resource && what.bytes() % 16 != 0) ||
        what.way.latency < 0 || lags != exported || (lags && what.direction != Direction::to_gl))
        throw Error{Errc::bad_argument, "profile", what.name(), "`plan` makes no such case"};
}

/// A route that works in general can still be refused for one size.
bool only_rules_out_the_case(const Error& error) {
    return error.code() == Errc::unavailable || error.code() == Errc::unsupported ||
           error.code() == Errc::out_of_memory || error.code() == Errc::gl_failed;
}

} // namespace

struct Profiler::State {
    Interop interop; ///< Separate from the caller's. Each resource names its route.
    ProfilerOptions options;
    KernelWorkload kernels{interop.device(), options.load.kernel_us};
    GlWorkload gl{interop.context(), options.load.draw_us};
    Uint32 seed = 0;
    std::optional<Measurement> measurement;
};

Profiler::Profiler(const Interop& interop, ProfilerOptions options)
    : state_(new State{Interop{interop.context(), interop.device(), Route::copy},
                       std::move(options)}) {
    state_->options.least_frames = std::max<Index>(state_->options.least_frames, 1);
}

Profiler::Profiler(Profiler&&) noexcept = default;
Profiler& Profiler::operator=(Profiler&&) noexcept = default;
Profiler::~Profiler() = default;

Profiler::State& Profiler::state() const {
    detail::check_present(state_ != nullptr, "a profiler");
    return *state_;
}

void Profiler::reset() {
    state().measurement.reset();
}

std::optional<Result> Profiler::measure(const Case& what) {
    State& state = this->state();
    state.interop.context().require("profile");
    if (!state.measurement || state.measurement->what() != what) {
        reset();
        check_case(what);
        check_fits(state.interop.device(), what);
        state.measurement.emplace(state.interop, state.kernels, state.gl, what,
                                  state.seed += 0x01000193, state.options);
    }
    try {
        return state.measurement->run(state.options.case_us);
    } catch (...) {
        reset(); // It may be in the middle of a frame.
        throw;
    }
}

Report Profiler::empty_report() const {
    const Interop& interop = state().interop;
    std::string driver = fmt::format("OpenGL {}", interop.context().version());
    if (interop.device().backend() == Backend::cuda)
        driver += fmt::format(", CUDA {}", detail::cuda_version(interop.device()));
    return {.device = interop.device().name(),
            .driver = driver,
            .gl_renderer = interop.context().renderer(),
            .window = bool(state().options.present),
            .load = state().options.load};
}

std::vector<Limit> Profiler::measure_limits(Index bytes) {
    const Device& device = state().interop.device();
    Queue& queue = state().kernels.queue();
    const auto allocate = [&](detail::Placement where, Index size) {
        return device.implementation().allocate(size, where, "limits");
    };
    const auto speed = [&](const detail::Allocation& from, const detail::Allocation& to, Index size,
                           int copies) {
        const auto run = [&] {
            for (int i = 0; i < copies; ++i)
                queue.implementation().copy(from.get(), to.get(), size, "limits");
            queue.finish();
        };
        const double us = state().options.case_us;
        return double(size) * copies / time_runs(run, {3, us / 4, us / 2}).median_us / 1e3;
    };

    // A GPU's cache holds tens of MiB, and would make a small copy look too fast.
    const bool on_cpu = device.backend() == Backend::cpu;
    const Index large = std::min(on_cpu ? bytes : 8 * bytes, device.free_memory() / 8);
    const auto first = allocate(detail::Placement::device, large);
    const auto second = allocate(detail::Placement::device, large);
    queue.implementation().zero(first.get(), large, "limits"); // Untouched pages read too fast.
    if (on_cpu) return {{"host to host", speed(first, second, large, 1)}};
    bytes = std::min(bytes, large);
    const auto host = allocate(detail::Placement::host_for_transfers, bytes);
    return {{"host to device", speed(host, first, bytes, 2)},
            {"device to host", speed(first, host, bytes, 2)},
            {"device to device", speed(first, second, large, 4)}};
}

Report Profiler::sweep(std::span<const Case> cases) {
    const ProfilerOptions& options = state().options;
    Report report = empty_report();
    report.limits = measure_limits(Index{32} << 20);

    std::vector<Index> order;
    for (Index i = 0; i < cases.size(); ++i) {
        const std::string route{to_string(cases[i].way.route)};
        const auto cause = state().interop.obstacle(cases[i].way.route);
        if (!cause)
            order.push_back(i);
        else if (std::ranges::count(report.skipped, route, &Skipped::name) == 0)
            report.skipped.push_back({route, *cause});
    }
    // Smallest first, so that a sweep that is cut short has the most to show.
    std::ranges::sort(order, {},
                      [&](Index i) { return std::pair{cases[i].bytes() * cases[i].count, i}; });

    std::map<Index, Result> results;
    for (Index done = 0; done < order.size() && report.complete; ++done) {
        const Case& what = cases[order[done]];
        if (options.progress) options.progress(what, done, order.size());
        try {
            const std::optional<Result> result = measure(what);
            if (result) results[order[done]] = *result;
            report.complete = result.has_value();
        } catch (const Error& error) {
            const bool wrong = error.code() == Errc::wrong_result;
            if (!wrong && !only_rules_out_the_case(error)) throw;
            report.skipped.push_back({what.name(), std::string{error.cause()}, wrong});
        }
    }
    reset();
    for (const auto& [place, result] : results) report.results.push_back(result);
    return report;
}

} // namespace baton::profile
