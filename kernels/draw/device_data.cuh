// Turns a user's numbers into what the shaders draw.
#pragma once

#include <baton/draw/numbers.hpp>
#include <baton/kernel.hpp>
#include <kernels/draw/legend.hpp>

namespace baton::detail {

BATON_KERNEL(gather_points, Index i, Numbers x, Numbers y, Numbers z, Span<Vec3> positions) {
    const auto read = [&](const Numbers& axis) {
        return axis.data ? float(axis.at(i * axis.stride)) : 0;
    };
    positions[i] = {read(x), read(y), read(z)};
}

struct FieldGrid {
    Numbers numbers;
    Index width, height, pitch;

    BATON_FN double at(Index x, Index y) const {
        return numbers.at(y * pitch + x * numbers.stride);
    }
};

/// A field's extremes, as keys that order as the doubles do, since a GPU has a fast atomic maximum
/// only for integers. The least is kept as its complement, so that all zeros mean "none yet".
struct FieldRange {
    static constexpr int lanes = 32; ///< So that a warp's atomics do not contend for one word.
    static constexpr Uint64 sign = 1ULL << 63;

    Uint64 least[lanes], greatest[lanes];
    double low, high;

    BATON_FN static Uint64 key_of(double value) {
        const auto bits = bits_as<Uint64>(value);
        return bits & sign ? ~bits : bits | sign;
    }
    BATON_FN static double value_of(Uint64 key) {
        return bits_as<double>(key & sign ? key & ~sign : ~key);
    }
};

/// Finds the least and greatest finite values. Each element scans `rows` cells of one column.
BATON_KERNEL(find_field_range, Index2 at, FieldGrid field, Index rows, FieldRange* range) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    const Index first = Index(at.y) * rows, end = min(first + rows, field.height);
    for (Index y = first; y < end; ++y)
        // NOLINTNEXTLINE(misc-redundant-expression): it is false for NaN and the infinities
        if (const double value = field.at(Index(at.x), y); value - value == 0)
            low = min(low, value), high = max(high, value);
    if (low > high) return;
    atomic_max(range->least[at.x % FieldRange::lanes], ~FieldRange::key_of(low));
    atomic_max(range->greatest[at.x % FieldRange::lanes], FieldRange::key_of(high));
}

struct LegendOptions {
    bool automatic, symmetric, integers;
    double low, high;
    int ticks;
};

/// Chooses the range and writes its ticks. It is launched with a single element.
BATON_KERNEL(write_field_legend, Index /*only*/, LegendOptions options, FieldRange* range,
             Legend* legend) {
    // Combine the lanes' extremes.
    Uint64 least = 0, greatest = 0;
    for (int lane = 0; lane < FieldRange::lanes; ++lane) {
        least = max(least, range->least[lane]);
        greatest = max(greatest, range->greatest[lane]);
    }

    // Choose the range, and reset the extremes for the next field.
    double low = options.low, high = options.high;
    if (options.automatic && greatest != 0) {
        low = FieldRange::value_of(~least), high = FieldRange::value_of(greatest);
        if (options.symmetric) high = max(-low, high), low = -high;
    }
    *range = {{}, {}, low, high};

    // Write the ticks, unless an automatic range found no finite value.
    legend->has_nan = 0;
    legend->tick_count = 0;
    if (!options.automatic || greatest != 0)
        write_ticks(*legend, low, high, options.ticks, options.integers);
}

/// Gives each element the mean of the cells that it covers, with the range mapped to 0 to 1. It
/// gives -1 if any is NaN, so that a single NaN still shows in a field far larger than the screen.
BATON_KERNEL(shade_field, Index2 at, FieldGrid field, const FieldRange* range, Span<float> shades,
             Legend* legend) {
    // Find the cells that this element covers.
    const auto edge = [](int element, int elements, Index cells) {
        return Index(element) * cells / Index(elements);
    };
    const Index left = edge(at.x, at.width, field.width);
    const Index right = edge(at.x + 1, at.width, field.width);
    const Index bottom = edge(at.y, at.height, field.height);
    const Index top = edge(at.y + 1, at.height, field.height);

    // Average their normalised values.
    const double low = range->low, high = range->high;
    double sum = 0;
    bool any_nan = false;
    for (Index y = bottom; y < top; ++y)
        for (Index x = left; x < right; ++x) {
            const double value = field.at(x, y);
            any_nan |= value != value;
            sum += inverse_lerp(value, low, high);
        }
    shades[at.linear()] = any_nan ? -1 : float(sum) / float((right - left) * (top - bottom));
    if (any_nan) atomic_max(legend->has_nan, 1);
}

} // namespace baton::detail
