// Chooses a legend's ticks and writes their numbers. It runs on the device, where the range is
// found, so that the numbers are this frame's and the host never waits for them.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton::detail {

/// Laid out as legend.frag reads it.
struct Legend {
    static constexpr int max_ticks = 12, longest_label = 30;

    struct Tick {
        float position; ///< From 0 to 1 along the bar.
        int length;
        int glyphs[longest_label]; ///< Indices into "0123456789.-eNa,", and then infinity.
    };

    int has_nan;
    int tick_count;
    Tick ticks[max_ticks];
};

/// Writes `digits` times ten to the `exponent`.
class LabelWriter {
public:
    BATON_FN explicit LabelWriter(Legend::Tick& tick) : tick_(tick) { tick_.length = 0; }

    /// "-0.25", "1500".
    BATON_FN void plain(long long digits, int exponent) {
        for (; exponent > 0; --exponent) digits *= 10;
        number(digits, -exponent);
    }

    /// "-2.5e-7".
    BATON_FN void scientific(long long digits, int exponent) {
        if (digits == 0) return put(0);
        const int decimals = count_digits(digits) - 1;
        number(digits, decimals);
        put(letter_e);
        number(exponent + decimals, 0);
    }

    /// "12, 300".
    BATON_FN void coordinates(IVec2 cell) {
        number(cell.x, 0);
        put(comma);
        number(cell.y, 0);
    }

    /// To six digits, or an integer to all that a double holds.
    BATON_FN void value(double number, bool integer) {
        const double size = fabs(number);
        if (number != number) return put(capital_n), put(small_a), put(capital_n);
        if (size == HUGE_VAL) {
            if (number < 0) put(minus);
            return put(infinity);
        }
        if (size < tiniest || (integer && size < 1e15)) return plain(llround(number), 0);
        int exponent = int(floor(log10(size))) - 5;
        long long digits = llround(number / pow(10.0, exponent));
        for (; digits % 10 == 0; digits /= 10) ++exponent;
        suited_to(size, digits, exponent);
    }

    /// In the notation that suits a number of this size.
    BATON_FN void suited_to(double size, long long digits, int exponent) {
        if (size >= 1e6 || size < 1e-3)
            scientific(digits, exponent);
        else
            plain(digits, exponent);
    }

    static constexpr double tiniest = 1e-300;

private:
    static constexpr int point = 10, minus = 11, letter_e = 12, capital_n = 13, small_a = 14,
                         comma = 15, infinity = 16;

    BATON_FN static int count_digits(long long number) {
        int count = 1;
        while ((number /= 10) != 0) ++count;
        return count;
    }

    BATON_FN void put(int glyph) { tick_.glyphs[tick_.length++] = glyph; }

    BATON_FN void number(long long digits, int decimals) {
        if (digits < 0) put(minus), digits = -digits;
        const int length = max(count_digits(digits), decimals + 1) + (decimals > 0 ? 1 : 0);
        tick_.length += length;
        for (int from_end = 0; from_end < length; ++from_end) {
            const bool is_point = decimals > 0 && from_end == decimals;
            tick_.glyphs[tick_.length - 1 - from_end] = is_point ? point : int(digits % 10);
            if (!is_point) digits /= 10;
        }
    }

    Legend::Tick& tick_;
};

/// Where `value` lies between `low` and `high`, from 0 to 1; 0.5 if all three are equal. Each is
/// halved first, since the difference of two doubles can overflow.
BATON_FN double inverse_lerp(double value, double low, double high) {
    if (value == low && value == high) return 0.5;
    return clamp((value / 2 - low / 2) / (high / 2 - low / 2), 0, 1);
}

/// Writes about `wanted` ticks at round values. A range too narrow for that gets a single tick, in
/// the middle.
BATON_FN void write_ticks(Legend& legend, double low, double high, int wanted, bool integers) {
    const double largest = max(fabs(low), fabs(high)), rough_step = high / wanted - low / wanted;
    constexpr double finest = 1e-14;
    const auto add = [&](double position) {
        Legend::Tick& tick = legend.ticks[legend.tick_count++];
        tick.position = float(position);
        return LabelWriter{tick};
    };
    legend.tick_count = 0;

    // Round the step to 1, 2 or 5 times a power of ten, and put a tick at each multiple of it.
    if (rough_step > max(largest * finest, LabelWriter::tiniest)) {
        const double least = integers ? max(rough_step, 1) : rough_step;
        int exponent = int(floor(log10(least)));
        const double leading = least / pow(10.0, exponent);
        int step = leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7.1 ? 5 : 10;
        if (step == 10) step = 1, ++exponent;
        const double size = step * pow(10.0, exponent), slack = 1e-6;
        for (auto n = static_cast<long long>(ceil(low / size - slack));
             double(n) <= high / size + slack && legend.tick_count < Legend::max_ticks; ++n)
            add(inverse_lerp(double(n) * size, low, high)).suited_to(largest, n * step, exponent);
        if (legend.tick_count > 0) return;
    }

    // Failing that, label the middle of the range.
    add(0.5).value(low / 2 + high / 2, false);
}

} // namespace baton::detail
