#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <gtest/gtest.h>

namespace baton {
namespace {

TEST(Text, NumbersAreReadWholeOrNotAtAll) {
    EXPECT_EQ(parse_number<double>("+2.5E-01"), 0.25);
    EXPECT_EQ(parse_number<int>("-7"), -7);
    for (const char* bad : {"", "+", "+-1", "1x", "1,5", "0x10", "1e999"})
        EXPECT_FALSE(parse_number<double>(bad)) << bad;
    EXPECT_FALSE(parse_number<Index>("-1"));
}

TEST(Text, ExtentsGoBothWays) {
    for (const char* text : {"5000000000", "1920x1080", "4x1x9"})
        EXPECT_EQ(to_string(parse_extent(text).value()), text);
    for (const char* bad : {"", "x", "4x", "1x2x3x4", "-4x4"})
        EXPECT_FALSE(parse_extent(bad)) << bad;
}

TEST(Text, SizesAndTimesReadWell) {
    EXPECT_EQ(format_bytes(1000), "1000 B");
    EXPECT_EQ(format_bytes(1.5 * (1 << 20)), "1.5 MiB");
    EXPECT_EQ(format_duration(850), "850 us");
    EXPECT_EQ(format_duration(16667), "16.7 ms");
}

TEST(Error, KeepsItsParts) {
    const Error error{Errc::bad_input, "read", "a.csv", "line 3: no mass"};
    EXPECT_STREQ(error.what(), "cannot read \"a.csv\": line 3: no mass");
    EXPECT_EQ(error.action(), "read");
    EXPECT_EQ(error.object(), "a.csv");
    EXPECT_EQ(error.cause(), "line 3: no mass");
    EXPECT_EQ(exit_status(error), 2);
    EXPECT_EQ(exit_status(Error{Errc::io_failed, "write", "", "full"}), 1);
}

} // namespace
} // namespace baton
