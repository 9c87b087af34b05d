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
    static constexpr int lanes = 32; ///< So that a warp's threads do not queue for one word.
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

/// Each element takes `rows` cells of one column.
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

struct LegendWishes {
    bool automatic, even_about_zero, whole;
    double low, high;
    int ticks;
};

/// One element. It leaves the extremes at zero for the next field.
BATON_KERNEL(write_field_legend, Index /*only*/, LegendWishes wishes, FieldRange* range,
             Legend* legend) {
    double low = wishes.low, high = wishes.high;
    Uint64 least = 0, greatest = 0;
    for (int lane = 0; lane < FieldRange::lanes; ++lane) {
        least = max(least, range->least[lane]);
        greatest = max(greatest, range->greatest[lane]);
    }
    if (wishes.automatic && greatest != 0) {
        low = FieldRange::value_of(~least), high = FieldRange::value_of(greatest);
        if (wishes.even_about_zero) high = max(-low, high), low = -high;
    }
    *range = {{}, {}, low, high};
    legend->has_nan = 0;
    legend->tick_count = 0;
    if (!wishes.automatic || greatest != 0)
        write_ticks(*legend, low, high, wishes.ticks, wishes.whole);
}

/// Gives each element the mean place, from 0 to 1, of the cells that it covers; or -1 if any is
/// not a number, so that a single one still shows in a field far larger than the screen.
BATON_KERNEL(shade_field, Index2 at, FieldGrid field, const FieldRange* range, Span<float> shades,
             Legend* legend) {
    const auto edge = [](int element, int elements, Index cells) {
        return Index(element) * cells / Index(elements);
    };
    const Index left = edge(at.x, at.width, field.width);
    const Index right = edge(at.x + 1, at.width, field.width);
    const Index bottom = edge(at.y, at.height, field.height);
    const Index top = edge(at.y + 1, at.height, field.height);
    const double low = range->low, high = range->high;
    double sum = 0;
    bool any_nan = false;
    for (Index y = bottom; y < top; ++y)
        for (Index x = left; x < right; ++x) {
            const double value = field.at(x, y);
            any_nan |= value != value;
            sum += place_between(value, low, high);
        }
    shades[at.linear()] = any_nan ? -1 : float(sum) / float((right - left) * (top - bottom));
    if (any_nan) atomic_max(legend->has_nan, 1);
}

} // namespace baton::detail
