#include <baton/timing/statistics.hpp>

#include <baton/core/system.hpp>

#include <algorithm>

namespace baton {

Summary summarise(std::vector<double> microseconds) {
    const std::size_t count = microseconds.size();
    if (count == 0) return {};
    std::ranges::sort(microseconds);
    return {.median_us = (microseconds[(count - 1) / 2] + microseconds[count / 2]) / 2,
            .p99_us = microseconds[(count * 99 + 99) / 100 - 1]};
}

void History::add(double value) {
    if (values_.size() < capacity_) return values_.push_back(value);
    values_[oldest_] = value;
    oldest_ = (oldest_ + 1) % capacity_;
}

std::vector<double> History::latest(std::size_t count) const {
    const std::size_t size = values_.size();
    std::vector<double> ordered(std::min(count, size));
    for (std::size_t i = 0; i < ordered.size(); ++i)
        ordered[i] = values_[(oldest_ + size - ordered.size() + i) % size];
    return ordered;
}

Summary time_runs(const std::function<void()>& run, const RepeatOptions& options) {
    const double warm = now_us() + options.warm_up_us;
    do run();
    while (now_us() < warm);

    std::vector<double> times;
    const double end = now_us() + options.measure_us;
    while (std::ssize(times) < options.least_runs || now_us() < end) {
        const double start = now_us();
        run();
        times.push_back(now_us() - start);
    }
    return summarise(std::move(times));
}

} // namespace baton
