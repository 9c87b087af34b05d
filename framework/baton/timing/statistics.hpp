#pragma once

#include <functional>
#include <vector>

namespace baton {

struct Summary {
    double median_us = 0, p99_us = 0;
};

/// The p99 is by nearest rank. No samples give zeros.
Summary summarise(std::vector<double> microseconds);

/// The latest values of a measurement, in bounded memory.
class History {
public:
    /// A capacity of 0 counts as 1.
    explicit History(std::size_t capacity = 4096) : capacity_(capacity > 0 ? capacity : 1) {}

    void add(double value);
    /// Up to `count` values, oldest first.
    std::vector<double> latest(std::size_t count = ~std::size_t{0}) const;
    bool empty() const { return values_.empty(); }

private:
    std::size_t capacity_;
    std::size_t oldest_ = 0;
    std::vector<double> values_;
};

struct RepeatOptions {
    int least_runs = 7;
    double warm_up_us = 50e3;  ///< Long enough for a GPU to raise its clock.
    double measure_us = 300e3; ///< Runs go on for this long.
};

/// Warms up, then times each call of `run` by the wall clock. `run` must wait for its own work.
Summary time_runs(const std::function<void()>& run, const RepeatOptions& options = {});

} // namespace baton
