#include <baton/timing/detail/gpu_gaps.hpp>

#include <algorithm>
#include <cmath>

namespace baton::detail {
namespace {

using Event = FrameTimeline::Event;

double end_of(Interval interval) {
    return interval.start_us + interval.duration_us;
}

Interval clipped(Interval interval, double from, double to) {
    const double start = std::max(interval.start_us, from);
    return {start, std::min(end_of(interval), to) - start};
}

std::vector<FrameTimeline::Gap> gaps_between(std::vector<const Event*> events) {
    std::ranges::sort(events, {}, [](const Event* event) { return event->interval.start_us; });
    std::vector<FrameTimeline::Gap> gaps;
    const Event* last = nullptr; // The one that ended last.
    for (const Event* event : events) {
        const double start = event->interval.start_us;
        if (const double from = last ? std::max(end_of(last->interval), event->issued_us) : start;
            from < start)
            gaps.push_back({{from, start - from}, event->track != last->track});
        if (!last || end_of(event->interval) > end_of(last->interval)) last = event;
    }
    return gaps;
}

RunMeasurement measure_on_host(const std::vector<Event>& frame) {
    RunMeasurement measured{{frame, {}}, 0};
    for (const Event& event : frame)
        if (event.label == "map" || event.label == "unmap")
            measured.hand_over_us += event.interval.duration_us;
    return measured;
}

} // namespace

std::optional<RunMeasurement> measure_run(const std::deque<std::vector<Event>>& run) {
    // Find where GL starts each frame, and the span of CUDA's work.
    std::vector<const Event*> on_gpu;
    std::vector<double> starts(run.size(), HUGE_VAL);
    double cuda_start = HUGE_VAL, cuda_end = -HUGE_VAL;
    for (std::size_t i = 0; i < run.size(); ++i)
        for (const Event& event : run[i]) {
            if (event.track != Track::cpu) on_gpu.push_back(&event);
            if (event.track == Track::gl) starts[i] = std::min(starts[i], event.interval.start_us);
            if (event.track != Track::cuda) continue;
            cuda_start = std::min(cuda_start, event.interval.start_us);
            cuda_end = std::max(cuda_end, end_of(event.interval));
        }
    if (cuda_start > cuda_end || std::ranges::count(starts, HUGE_VAL) > 0 ||
        std::ranges::count(run.back(), Track::cuda, &Event::track) == 0)
        return measure_on_host(run.back());

    // Outside that span, a gap may hold the work of a frame that was not timed.
    auto first = std::size_t(std::ranges::lower_bound(starts, cuda_start) - starts.begin());
    const auto known = std::size_t(std::ranges::upper_bound(starts, cuda_end) - starts.begin());
    if (known < first + 2) return {};
    const std::size_t latest = known - 2; // Its end is the next one's start.
    // With a frame of latency the GPU switches in every other frame, so take an even number.
    if (latest > first && (latest + 1 - first) % 2 == 1) ++first;
    const auto frames = double(latest + 1 - first);
    const double from = starts[latest], to = starts[latest + 1];

    RunMeasurement measured{};
    for (const auto& [interval, is_switch] : gaps_between(on_gpu)) {
        if (const Interval part = clipped(interval, starts[first], to);
            is_switch && part.duration_us > 0)
            measured.hand_over_us += part.duration_us / frames;
        if (const Interval part = clipped(interval, from, to); part.duration_us > 0)
            measured.latest.gaps.push_back({part, is_switch});
    }
    for (const Event& event : run[latest])
        if (event.track == Track::cpu) measured.latest.events.push_back(event);
    for (const Event* event : on_gpu)
        if (const Interval part = clipped(event->interval, from, to); part.duration_us > 0)
            measured.latest.events.push_back({event->label, event->track, part, event->issued_us});
    return measured;
}

} // namespace baton::detail
