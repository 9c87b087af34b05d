#include <baton/launch/describe.hpp>

#include <gtest/gtest.h>

namespace baton {
namespace {

TEST(LaunchDescription, TheCurveFollowsSharedMemoryUpToTheKernelsLimit) {
    const auto shared = [](int threads) { return Index{512} * threads; };
    const auto curve =
        occupancy_curve(limits_of({7, 5}), {.max_threads = 170}, {.shared_bytes_for = shared});
    // Each warp takes 16 of the 64 KiB.
    const int blocks[] = {4, 2, 1, 1, 0};
    ASSERT_EQ(curve.size(), std::size(blocks));
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(curve[i].threads, 32 * (i + 1));
        EXPECT_EQ(curve[i].occupancy.blocks_per_sm, blocks[i]);
        EXPECT_EQ(curve[i].occupancy.limited_by, OccupancyLimit::shared_memory);
    }
}

TEST(LaunchDescription, ChartsTheCurveAndMarksTheBlock) {
    const DeviceLimits limits = limits_of({7, 5});
    const KernelNeeds needs{.max_threads = 128};
    const LaunchOptions options{.block = Dim3{10, 9}, .shared_bytes = 16384};
    EXPECT_EQ(describe(plan_launch(limits, needs, {{100, 90}, 2}, options),
                       occupancy_curve(limits, needs, options)),
              "Grid              10 x 10 x 1\n"
              "Block             10 x 9 x 1\n"
              "Items per thread  1\n"
              "Dynamic shared    16384 bytes\n"
              "Blocks per SM     4\n"
              "Occupancy         38%, limited by shared memory\n"
              "\n"
              "Occupancy by threads in a block (# is this launch)\n"
              "100% |\n"
              "     |\n"
              " 75% |\n"
              "     |\n"
              " 50% |       :\n"
              "     |     # :\n"
              " 25% |   : # :\n"
              "     | : : # :\n"
              "     +--------\n"
              "           128\n");
}

TEST(LaunchDescription, HasNoChartWithoutACurveOrALaunch) {
    const DeviceLimits limits = limits_of({9, 0});
    EXPECT_TRUE(describe(plan_launch(limits, {}, {4096})).ends_with("100%, limited by warps\n"));
    EXPECT_EQ(describe(plan_launch(limits, {}, {0}), occupancy_curve(limits, {})),
              "No items, so nothing is launched.\n");
}

} // namespace
} // namespace baton
