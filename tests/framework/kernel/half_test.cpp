#include <baton/kernel/pixel.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace baton::test {
namespace {

TEST(Half, HoldsEachValueAndRoundsTiesToEven) {
    const auto exact = [](int bits) {
        return std::ldexp(float(bits < 0x400 ? bits : 0x400 + bits % 0x400),
                          std::max(bits >> 10, 1) - 25);
    };
    for (int bits = 0; bits < 0x7c00; ++bits) {
        const float value = exact(bits), tie = (value + exact(bits + 1)) / 2;
        ASSERT_EQ(float(bits_as<Half>(Uint16(bits))), value);
        ASSERT_EQ(float(bits_as<Half>(Uint16(bits | 0x8000))), -value);
        ASSERT_EQ(Half{-value}.bits, bits | 0x8000);
        ASSERT_EQ(Half{std::nextafter(tie, 0.0f)}.bits, bits);
        ASSERT_EQ(Half{tie}.bits, bits + bits % 2);
        ASSERT_EQ(Half{std::nextafter(tie, INFINITY)}.bits, bits + 1);
    }
    EXPECT_EQ(float(Half{-1e30f}), -INFINITY);
    EXPECT_EQ(float(Half{INFINITY}), INFINITY);
    EXPECT_TRUE(std::isnan(float(Half{NAN})));
}

} // namespace
} // namespace baton::test
