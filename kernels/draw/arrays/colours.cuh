// Finds the range of some scalars, and writes its legend.
#pragma once

#include <kernels/draw/arrays/colours.hpp>

namespace baton::detail {

/// Finds the least and greatest finite values. Neighbouring threads read neighbouring elements.
BATON_KERNEL(find_field_range, Index thread, StridedElements values, Index threads,
             Extremes* extremes) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (Index i = thread; i < values.extent.count(); i += threads)
        // NOLINTNEXTLINE(misc-redundant-expression): it is false for NaN and the infinities
        if (const auto value = values.scalar<double>(i); value - value == 0)
            low = min(low, value), high = max(high, value);
    if (low <= high) extremes->include(thread, low, high);
}

struct LegendOptions {
    bool automatic, symmetric, integers;
    DVec2 range;
    int ticks;
};

/// Chooses the range and writes its ticks. It is launched with a single element.
BATON_KERNEL(write_field_legend, Index /*only*/, LegendOptions options, Extremes* extremes,
             DVec2* range, Legend* legend) {
    // Choose the range, and reset the extremes for the next draw.
    DVec2 chosen = options.automatic ? extremes->range() : options.range;
    const bool found = chosen.x <= chosen.y;
    if (options.automatic && options.symmetric) chosen = max(-chosen.x, chosen.y) * DVec2{-1, 1};
    *range = found ? chosen : DVec2{0, 1};
    *extremes = {};

    // Write the ticks, unless an automatic range found no finite value.
    legend->has_nan = 0;
    legend->tick_count = 0;
    if (found) write_ticks(*legend, chosen.x, chosen.y, options.ticks, options.integers);
}

} // namespace baton::detail
