// The timeline's intervals in the Chrome trace format.
#include <baton/timing/timeline.hpp>

#include <baton/timing/json.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace baton {

std::string Timeline::chrome_trace() const {
    const std::scoped_lock lock{mutex_};
    std::string text = R"({"format":1,"displayTimeUnit":"ns","traceEvents":[)"
                       "\n"
                       R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"Baton"}})";
    const auto out = std::back_inserter(text);
    const auto thread_of = [](Track track) { return static_cast<int>(track) + 1; };
    for (const auto& [track, name] :
         {std::pair{Track::cpu, "CPU"}, {Track::cuda, "CUDA"}, {Track::gl, "GL"}})
        fmt::format_to(
            out,
            ",\n"
            R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
            thread_of(track), name);

    std::vector<std::string> names;
    names.reserve(stages_.size());
    for (const Stage& stage : stages_) names.push_back(Json{stage.label}.text());
    double origin_us = trace_.empty() ? 0 : trace_.front().interval.start_us;
    for (const TraceEvent& event : trace_) origin_us = std::min(origin_us, event.interval.start_us);

    for (const auto& [ticket, interval] : trace_)
        fmt::format_to(
            out,
            ",\n"
            R"({{"ph":"X","pid":1,"tid":{},"name":{},"ts":{:.3f},"dur":{:.3f},"args":{{"frame":{}}}}})",
            thread_of(stages_[ticket.stage].track), names[ticket.stage],
            interval.start_us - origin_us, interval.duration_us, ticket.frame);
    return text + "\n]}\n";
}

} // namespace baton
