#include <baton/kernel/random.hpp>
#include <kernels/draw/arrays/legend.hpp>

#include <gtest/gtest.h>

#include <cfloat>
#include <span>

namespace baton::test {
namespace {

using detail::Legend;

std::string text_of(const Legend::Tick& tick) {
    std::string text;
    for (const int letter : std::span{tick.glyphs, Index(tick.length)})
        text += std::string_view{"0123456789.-e"}.at(letter);
    return text;
}

std::string labels(double low, double high, bool whole = false) {
    Legend legend{};
    write_ticks(legend, low, high, 5, whole);
    std::string all;
    for (int i = 0; i < legend.tick_count; ++i)
        (all += i > 0 ? " " : "") += text_of(legend.ticks[i]);
    return all;
}

TEST(Legend, WritesRoundNumbers) {
    EXPECT_EQ(labels(0, 1), "0.0 0.2 0.4 0.6 0.8 1.0");
    EXPECT_EQ(labels(-0.13, 0.11), "-0.10 -0.05 0.00 0.05 0.10");
    EXPECT_EQ(labels(273.15, 5778), "1000 2000 3000 4000 5000");
    EXPECT_EQ(labels(0, 2.1e-7), "0 5e-8 1.0e-7 1.5e-7 2.0e-7");
    EXPECT_EQ(labels(1000.001, 1000.005), "1000.001 1000.002 1000.003 1000.004 1000.005");
    EXPECT_EQ(labels(0, 2, true), "0 1 2");
    EXPECT_EQ(labels(-DBL_MAX, DBL_MAX), "-1e308 0 1e308");
}

TEST(Legend, AnEvenFieldShowsItsValue) {
    EXPECT_EQ(labels(0, 0), "0");
    EXPECT_EQ(labels(-2.5, -2.5), "-2.5");
    EXPECT_EQ(labels(300, 300), "300");
    EXPECT_EQ(labels(6.02e23, 6.02e23), "6.02e23");
}

TEST(Legend, EveryLabelIsTheValueAtItsPlace) {
    Random random{1, 0};
    for (int trial = 0; trial < 20000; ++trial) {
        const double low =
            random.normal() * std::pow(10.0, (trial % 2 ? 12 : 500) * (random.uniform() - 0.5));
        const double high = low + std::abs(low) * std::pow(10.0, 2 - 19 * random.uniform());
        Legend legend{};
        write_ticks(legend, low, high, 3 + trial % 5, false);
        ASSERT_GT(legend.tick_count, 0) << low << ' ' << high;
        for (const Legend::Tick& tick : std::span{legend.ticks, Index(legend.tick_count)}) {
            ASSERT_LE(tick.length, Legend::longest_label);
            const double slack = std::abs(low) * (legend.tick_count == 1 ? 1e-5 : 1e-15);
            ASSERT_NEAR(std::stod(text_of(tick)), low + tick.position * (high - low),
                        1e-6 * (high - low) + slack);
        }
    }
}

} // namespace
} // namespace baton::test
