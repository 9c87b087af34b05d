// What the calculator chooses, and what it refuses.
#include <baton/launch/calculator.hpp>

#include <support/errors.hpp>

namespace baton {
namespace {

DeviceLimits hopper() {
    DeviceLimits limits = limits_of({9, 0});
    limits.multiprocessors = 132;
    return limits;
}

LaunchPlan plan(const Items& items, const LaunchOptions& options = {},
                const KernelNeeds& needs = {}) {
    return plan_launch(hopper(), needs, items, options, "ripple");
}

constexpr Items million{1'000'000};
constexpr Items screen{{1920, 1080}, 2};

TEST(LaunchChoice, PrefersAbout256ThreadsAWarpWide) {
    EXPECT_EQ(plan(million).block, Dim3{256});
    EXPECT_EQ(plan(million).grid, Dim3{3907});
    EXPECT_EQ(plan(screen).block, (Dim3{32, 8}));
    EXPECT_EQ(plan({{64, 64, 64}, 3}).block, (Dim3{32, 8, 1}));
}

TEST(LaunchChoice, FollowsAThinExtent) {
    EXPECT_EQ(plan({{3, 100'000}, 2}).block, (Dim3{4, 64}));
    EXPECT_EQ(plan({{100'000, 1}, 2}).block, (Dim3{256, 1}));
    EXPECT_EQ(plan({{3, 3, 100'000}, 3}).block, (Dim3{4, 4, 16}));
}

TEST(LaunchChoice, NoBlockSizeHasBetterOccupancy) {
    for (const Capability capability : known_capabilities())
        for (int registers = 8; registers < 256; registers += 8)
            for (const Index per_thread : {0, 24, 200}) {
                const DeviceLimits limits = limits_of(capability);
                const KernelNeeds needs{.registers = registers, .static_shared_bytes = 3000};
                const auto shared = [=](int threads) { return per_thread * threads; };
                const LaunchPlan chosen =
                    plan_launch(limits, needs, screen, {.shared_bytes_for = shared});
                ASSERT_EQ(chosen.block.x % 32, 0U);
                ASSERT_EQ(chosen.shared_bytes, per_thread * chosen.block.count());
                for (int threads = 32; threads <= 1024; threads += 32)
                    ASSERT_GE(chosen.occupancy.fraction,
                              occupancy_of(limits, needs, threads, shared(threads)).fraction);
            }
}

TEST(LaunchChoice, TinyWorkGetsOneWarp) {
    for (const Items& items : {Items{1}, Items{32}, Items{{3, 3}, 2}, Items{{2, 2, 2}, 3}}) {
        EXPECT_EQ(plan(items).block.count(), 32U);
        EXPECT_EQ(plan(items).grid.count(), 1U);
    }
}

TEST(LaunchChoice, ModestWorkReachesEveryMultiprocessor) {
    for (Index count = Index{132} * 32; count < 200'000; count += 997)
        ASSERT_GE(plan({count}).grid.count(), 132U) << count;
    EXPECT_GE(plan({{100, 100}, 2}).grid.count(), 132U);
    // Smaller blocks would gain nothing here, as there can be no more of them.
    EXPECT_EQ(plan({10'000}, {.max_grid = {4}}).block, Dim3{256});
    EXPECT_EQ(plan({10'000}, {.grid = Dim3{4}}).block, Dim3{256});
}

TEST(LaunchChoice, HonoursTheKernelsOwnLimits) {
    EXPECT_EQ(plan(million, {}, {.max_threads = 128}).block, Dim3{128});
    EXPECT_EQ(plan(million, {}, {.max_threads = 20}).block, Dim3{16});
    EXPECT_EQ(plan(screen, {}, {.required_block = Dim3{16, 6}}).block, (Dim3{16, 6}));
}

TEST(LaunchChoice, GoesBelowAWarpWhenSharedMemoryDemands) {
    const auto shared = [](int threads) { return Index{20'000} * threads; };
    EXPECT_EQ(plan(million, {.shared_bytes_for = shared}).block, Dim3{8});
}

TEST(LaunchChoice, ALiveDevicesFiguresWin) {
    DeviceLimits limits = hopper();
    limits.capability = {14, 2};
    limits.threads_per_block = 128;
    limits.max_grid = {100, 10, 2};
    const LaunchPlan chosen = plan_launch(limits, {}, million);
    EXPECT_EQ(chosen.block, Dim3{128});
    EXPECT_EQ(chosen.grid, (Dim3{100, 10, 2}));
    EXPECT_EQ(chosen.items_per_thread, 4U);
}

TEST(LaunchChoice, ATileIsTheBlockWhereThatIsLegal) {
    EXPECT_EQ(plan(screen, {.tile = Extent{16, 16}}).block, (Dim3{16, 16}));
    const LaunchPlan large = plan(screen, {.tile = Extent{64, 64}});
    EXPECT_EQ(large.grid, (Dim3{30, 17}));
    EXPECT_EQ(large.block, (Dim3{32, 8}));
    EXPECT_EQ(plan(screen, {.block = Dim3{18, 18}, .tile = Extent{16, 16}}).grid, (Dim3{120, 68}));
}

TEST(LaunchChoice, NoItemsLaunchNothing) {
    EXPECT_TRUE(plan({0}).empty());
    EXPECT_TRUE(plan({{640, 0}, 2}, {.tile = Extent{8, 8}}).empty());
    EXPECT_TRUE(plan({0}, {Dim3{64}, Dim3{8}}).empty());
    EXPECT_TRUE(plan({0}, {.grid = Dim3{0}}).empty());
    EXPECT_EQ(plan({0}).items_per_thread, 0U);
}

TEST(LaunchRefusal, NamesTheDevicesLimit) {
    EXPECT_ERROR(plan(screen, {Dim3{64, 32}}), impossible_launch, "ripple", "64x32",
                 "1024 threads");
    EXPECT_ERROR(plan(million, {Dim3{1, 1, 65}}), impossible_launch, "64 in z");
    EXPECT_ERROR(plan(million, {Dim3{1U << 31, 1U << 31, 4}}), impossible_launch, "1024 in x");
    EXPECT_ERROR(plan(million, {.grid = Dim3{1, 65536}}), impossible_launch, "65535 in y");
    EXPECT_ERROR(plan({{1, 70'000}, 2}, {.tile = Extent{1}}), impossible_launch, "tiles", "65535");
    EXPECT_ERROR(plan({Index{1} << 32}, {.tile = Extent{1}}), impossible_launch, "2147483647 in x");
    EXPECT_ERROR(plan(million, {Dim3{1024}}, {.registers = 128}), impossible_launch, "512 threads",
                 "128 registers");
    EXPECT_ERROR(plan(million, {}, {.registers = 256}), impossible_launch, "registers", "255");
    EXPECT_ERROR(plan(million, {}, {.barriers = 65}), impossible_launch, "barriers");
}

TEST(LaunchRefusal, CountsStaticAndDynamicSharedMemoryTogether) {
    constexpr Index most = Index{227} * 1024;
    EXPECT_EQ(plan(million, {.shared_bytes = most}).occupancy.blocks_per_sm, 1);
    EXPECT_ERROR(plan(million, {.shared_bytes = most}, {.static_shared_bytes = 1}),
                 impossible_launch, "shared memory", "232448");
    EXPECT_ERROR(plan(million, {.shared_bytes = ~Index{0}}, {.static_shared_bytes = 8}),
                 impossible_launch, "shared memory");
    EXPECT_ERROR(plan(million, {}, {.static_shared_bytes = 49153}), impossible_launch, "49152");
}

TEST(LaunchRefusal, NamesTheKernelsLimit) {
    EXPECT_ERROR(plan(million, {Dim3{256}}, {.max_threads = 128}), impossible_launch, "128 threads",
                 "__launch_bounds__");
    EXPECT_ERROR(plan(million, {Dim3{256}}, {.required_block = Dim3{16, 16}}), impossible_launch,
                 "required block", "16x16");
}

TEST(LaunchRefusal, KeepsIndicesInTheirTypes) {
    EXPECT_ERROR(plan({max_items + 1}), impossible_launch, "2^62");
    EXPECT_ERROR(plan({{1 << 30, 1 << 30, 1 << 30}, 3}), impossible_launch, "2^62");
    EXPECT_ERROR(plan({{4, Index{1} << 31}, 2}), impossible_launch, "2147483647 in y");
    EXPECT_ERROR(plan(million, {Dim3{1024}, Dim3{1 << 30, 1 << 15, 1 << 15}}), impossible_launch,
                 "2^63");
}

TEST(LaunchRefusal, NamesOptionsThatContradict) {
    EXPECT_ERROR(plan(million, {.block = Dim3{256}, .max_block = {128}}), bad_argument,
                 "max_block");
    EXPECT_ERROR(plan(million, {.max_block = {128}}, {.required_block = Dim3{256}}), bad_argument,
                 "max_block");
    EXPECT_ERROR(plan(million, {.grid = Dim3{9}, .max_grid = {8}}), bad_argument, "max_grid");
    EXPECT_ERROR(plan(million, {.max_grid = {8}, .tile = 64}), bad_argument, "tiles", "max_grid");
    EXPECT_ERROR(plan(million, {.grid = Dim3{9}, .tile = 64}), bad_argument, "grid and tile");
    const auto shared = [](int threads) { return Index(threads); };
    EXPECT_ERROR(plan(million, {.shared_bytes = 4, .shared_bytes_for = shared}), bad_argument,
                 "shared_bytes and shared_bytes_for");
}

TEST(LaunchRefusal, NamesWhatIsMalformed) {
    EXPECT_ERROR(plan(million, {Dim3{0}}), bad_argument, "block 0");
    EXPECT_ERROR(plan(million, {.grid = Dim3{4, 0}}), bad_argument, "grid 4x0");
    EXPECT_ERROR(plan(million, {.max_block = {0}}), bad_argument, "max_block 0");
    EXPECT_ERROR(plan(million, {.max_grid = {0}}), bad_argument, "max_grid 0");
    EXPECT_ERROR(plan(million, {.tile = 0}), bad_argument, "tile 0");
    EXPECT_ERROR(plan(million, {.tile = Extent{8, 8}}), bad_argument, "tile 8x8", "1D");
    EXPECT_ERROR(plan({{8, 8, 8}, 2}), bad_argument, "extent 8x8x8", "2D");
    EXPECT_ERROR(plan({8, 4}), bad_argument, "rank");
    EXPECT_ERROR(plan(million, {}, {.registers = -1}), bad_argument, "-1 registers");
}

} // namespace
} // namespace baton
