// The snippets of docs/reference/launch.md, and what the page says about them.
#include <baton/launch/describe.hpp>

#include <support/errors.hpp>

namespace baton {
namespace {

TEST(LaunchDocs, SnippetsDoWhatThePageSays) {
    // clang-format off
    const DeviceLimits limits = limits_of({8, 6});
    const KernelNeeds needs{.registers = 64};
    const Items pixels{{1920, 1080}, 2};
    const LaunchPlan plan = plan_launch(limits, needs, pixels);
    const std::string text = describe(plan, occupancy_curve(limits, needs));

    // 64 blocks at most; each thread strides over its share.
    const LaunchPlan strided = plan_launch(limits, needs, {5'000'000'000}, {.max_grid = {64}});

    // One block for each 16 x 16 tile.
    const LaunchPlan tiled = plan_launch(limits, needs, pixels, {.tile = Extent{16, 16}});

    // A float of shared memory for each thread, whichever block is chosen.
    const auto scratch = [](int threads) { return threads * sizeof(float); };
    const LaunchPlan sum = plan_launch(limits, needs, {1'000'000}, {.shared_bytes_for = scratch});
    // clang-format on

    EXPECT_TRUE(test::mentions(text, {"60 x 135 x 1", "32 x 8 x 1", "67%, limited by registers"}));
    EXPECT_EQ(strided.grid, Dim3{64});
    EXPECT_EQ(tiled.grid, (Dim3{120, 68}));
    EXPECT_EQ(sum.shared_bytes, 4 * sum.block.count());
    EXPECT_ERROR(
        plan_launch(limits, needs, pixels, {.block = Dim3{64, 32}}, "blur"), impossible_launch,
        "cannot launch kernel \"blur\": block 64x32 is over the device's limit of 1024 threads");
}

} // namespace
} // namespace baton
