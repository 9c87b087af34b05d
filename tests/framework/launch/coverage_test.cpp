// Plays the threads of a plan on the host, to show that each item is visited exactly once.
#include <baton/core/text.hpp>
#include <baton/kernel/visit.hpp>
#include <baton/launch/calculator.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace baton {
namespace {

/// The position in `size` that has this linear index, counting x fastest.
Dim3 place_in(Dim3 size, Index number) {
    return {unsigned(number % size.x), unsigned(number / size.x % size.y),
            unsigned(number / size.x / size.y)};
}

/// The linear numbers of the items that one thread visits.
std::vector<Index> play(const Items& items, const LaunchPlan& plan, Dim3 block, Dim3 thread) {
    const ThreadPlace place{plan.grid, plan.block, block, thread};
    std::vector<Index> seen;
    const auto note = [&](auto at) { seen.push_back(at.linear()); };
    if (items.rank == 1)
        visit_indices<Index>(items.extent, place, [&](Index i) { seen.push_back(i); });
    if (items.rank == 2) visit_indices<Index2>(items.extent, place, note);
    if (items.rank == 3) visit_indices<Index3>(items.extent, place, note);
    return seen;
}

std::vector<Index> play(const Items& items, const LaunchPlan& plan, Index thread) {
    return play(items, plan, place_in(plan.grid, thread / plan.block.count()),
                place_in(plan.block, thread % plan.block.count()));
}

bool within(Dim3 size, Dim3 cap) {
    return size.x <= cap.x && size.y <= cap.y && size.z <= cap.z;
}

void expect_legal(const DeviceLimits& limits, const KernelNeeds& needs,
                  const LaunchOptions& options, const LaunchPlan& plan) {
    EXPECT_TRUE(within(plan.block, limits.max_block) && within(plan.block, options.max_block));
    EXPECT_TRUE(within(plan.grid, limits.max_grid) && within(plan.grid, options.max_grid));
    EXPECT_LE(plan.block.count(), Index(needs.max_threads));
    EXPECT_EQ(plan.block, options.block.value_or(plan.block));
    EXPECT_EQ(plan.grid, options.grid.value_or(plan.grid));
    EXPECT_GT(plan.occupancy.blocks_per_sm, 0);
}

void expect_each_item_once(const Items& items, const LaunchPlan& plan) {
    std::vector<int> visits(items.extent.count());
    Index busiest = 0;
    for (Index thread = 0; thread < plan.grid.count() * plan.block.count(); ++thread) {
        const std::vector<Index> seen = play(items, plan, thread);
        for (const Index item : seen) ++visits.at(item);
        busiest = std::max(busiest, seen.size());
    }
    EXPECT_EQ(Index(std::ranges::count(visits, 1)), visits.size());
    EXPECT_EQ(plan.items_per_thread, busiest);
}

struct Dice {
    std::mt19937_64 engine;

    unsigned up_to(unsigned most) { return unsigned(engine() % most) + 1; }
    bool one_in(unsigned n) { return up_to(n) == 1; }
    Dim3 size(unsigned x, unsigned y, unsigned z) { return {up_to(x), up_to(y), up_to(z)}; }
    Extent extent(int rank, unsigned line, unsigned square, unsigned cube) {
        if (rank == 1) return up_to(line);
        if (rank == 2) return {up_to(square), up_to(square)};
        return {up_to(2 * cube), up_to(cube), up_to(cube)};
    }
};

LaunchOptions random_options(Dice& dice, int rank) {
    LaunchOptions options;
    if (dice.one_in(4))
        options.block = dice.size(8, 4, 2);
    else if (dice.one_in(2))
        options.max_block = dice.size(70, 9, 5);
    if (dice.one_in(5))
        options.grid = dice.size(5, 4, 3);
    else if (dice.one_in(5))
        options.tile = dice.extent(rank, 2000, 50, 12);
    else if (!dice.one_in(4))
        options.max_grid = dice.size(6, 4, 4);
    return options;
}

TEST(LaunchCoverage, RandomRequestsAreLegalAndVisitEachItemOnce) {
    const std::vector<Capability> capabilities = known_capabilities();
    int folded = 0, strided = 0;
    for (unsigned seed = 0; seed < 3000 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{std::mt19937_64{seed}};
        DeviceLimits limits = limits_of(capabilities[seed % capabilities.size()]);
        limits.multiprocessors = int(dice.up_to(dice.one_in(2) ? 2 : 150));
        const int rank = int(dice.up_to(3));
        const Items items{dice.extent(rank, 5000, 90, 18), rank};
        const LaunchOptions options = random_options(dice, rank);
        const KernelNeeds needs{.registers = int(dice.up_to(255)),
                                .static_shared_bytes = dice.one_in(3) ? dice.up_to(40000) : 0,
                                .max_threads = options.block ? 1024 : int(dice.up_to(1024))};

        const LaunchPlan plan = plan_launch(limits, needs, items, options);
        expect_legal(limits, needs, options, plan);
        expect_each_item_once(items, plan);
        folded += !options.grid && rank < 3 && plan.grid.z > 1;
        strided += plan.items_per_thread > 1;
    }
    EXPECT_GT(folded, 100);
    EXPECT_GT(strided, 100);
}

TEST(LaunchCoverage, ABlockShapedLikeItsTileVisitsThatTile) {
    const Items items{{50, 20}, 2};
    const LaunchPlan plan = plan_launch(limits_of({9, 0}), {}, items, {.tile = Extent{12, 7}});
    for (Index thread = 0; thread < plan.grid.count() * plan.block.count(); ++thread)
        for (const Index item : play(items, plan, thread))
            EXPECT_EQ(place_in(plan.grid, thread / plan.block.count()),
                      (Dim3{unsigned(item % 50 / 12), unsigned(item / 50 / 7), 0}));
}

TEST(LaunchCoverage, HugeCountsReachSampledItemsFromTheRightThread) {
    std::mt19937_64 random{1};
    for (const Index count : {(Index{1} << 32) + 1, Index{5'000'000'000}, (Index{1} << 41) + 77,
                              (Index{1} << 56) + 3, max_items - 1, max_items}) {
        // The second cap leaves each thread a few hundred items.
        const Index rows = divide_up(count >> 16, 60'000);
        const Dim3 tight{unsigned(std::min<Index>(rows, no_cap)), 60'000, 1};
        for (const Dim3 cap : {LaunchOptions{}.max_grid, tight}) {
            SCOPED_TRACE(count);
            const DeviceLimits limits = limits_of({9, 0});
            const LaunchOptions options{.max_grid = cap};
            const LaunchPlan plan = plan_launch(limits, {}, {count}, options);
            expect_legal(limits, {}, options, plan);
            const Index threads = plan.grid.count() * plan.block.count();
            ASSERT_EQ(plan.items_per_thread, divide_up(count, threads));
            ASSERT_EQ(plan.items_per_thread > 1, cap == tight);
            EXPECT_LT(threads, count + count / 1000); // Folding wastes little.

            // Thread t takes exactly the items that equal t modulo the number of threads.
            for (const Index thread : {Index{0}, threads - 1, (count - 1) % threads,
                                       count % threads, random() % threads, random() % threads}) {
                std::vector<Index> expected;
                for (Index i = thread; i < count; i += threads) expected.push_back(i);
                EXPECT_EQ(play({count}, plan, thread), expected);
            }
        }
    }
}

TEST(LaunchCoverage, TheLargestExtentsReachTheirLastItem) {
    constexpr Index most = 0x7fffffff;
    for (const Items& items : {Items{{most, most}, 2}, Items{{3, most}, 2},
                               Items{{70'000, 70'000, 70'000}, 3}, Items{{most, 2, 1 << 20}, 3}}) {
        SCOPED_TRACE(to_string(items.extent));
        const DeviceLimits limits = limits_of({8, 6});
        const LaunchPlan plan = plan_launch(limits, {}, items);
        expect_legal(limits, {}, {}, plan);
        const Dim3 grid = plan.grid, block = plan.block;
        const Index x = items.extent.width - 1, y = items.extent.height - 1;
        const Index z = items.extent.depth - 1, row = y / block.y;
        const Dim3 owner{unsigned(x / block.x), unsigned(row % grid.y),
                         unsigned((items.rank == 2 ? row / grid.y : z / block.z) % grid.z)};
        const std::vector<Index> seen =
            play(items, plan, owner,
                 {unsigned(x % block.x), unsigned(y % block.y), unsigned(z % block.z)});
        ASSERT_FALSE(seen.empty());
        EXPECT_EQ(seen.back(), items.extent.count() - 1);
        EXPECT_EQ(play(items, plan, 0).size(), plan.items_per_thread);
    }
}

} // namespace
} // namespace baton
