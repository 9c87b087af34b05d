#include <baton/interop/detail/timestamps.hpp>

#include <gtest/gtest.h>

namespace baton::test {
namespace {

TEST(GlTimestamps, AreSubtractedAcrossTheCountersWrap) {
    constexpr auto wrap = std::int64_t{1} << 36;
    EXPECT_EQ(detail::nanoseconds_between(wrap - 100, 50, 36), 150);
    EXPECT_EQ(detail::nanoseconds_between(50, wrap - 100, 36), -150);
    EXPECT_EQ(detail::nanoseconds_between(50, 3 * wrap, 64), 3 * wrap - 50);
}

} // namespace
} // namespace baton::test
