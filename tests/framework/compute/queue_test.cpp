#include "kernels.cuh"

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <algorithm>
#include <numeric>

namespace baton::test {
namespace {

using Compute = OnEachBackend;
BATON_ON_EACH_BACKEND(Compute);

template <class... Arguments>
constexpr bool scale_takes =
    requires(Queue& queue, Arguments... arguments) { queue.launch(scale, 1, arguments...); };

static_assert(scale_takes<const Buffer<float>&, Buffer<float>&, double, Index>);
static_assert(!scale_takes<Buffer<float>&, Buffer<float>&, float>, "too few");
static_assert(!scale_takes<Buffer<float>&, Buffer<float>&, float, int, int>, "too many");
static_assert(!scale_takes<Buffer<int>&, Buffer<float>&, float, int>, "another element type");
static_assert(!scale_takes<Buffer<float>&, const Buffer<float>&, float, int>, "read-only");
static_assert(!scale_takes<Buffer<float>&, Buffer<float>&, int, float>, "swapped numbers");
static_assert(!scale_takes<std::vector<float>&, Buffer<float>&, float, int>, "host memory");

TEST_P(Compute, EachIndexIsVisitedOnce) {
    for (const Index count : {0, 1, 31, 257, 100'003}) {
        Buffer<int> visits{device(), count + 1};
        queue().zero(visits);
        queue().launch(count_visits, count, visits);
        queue().launch(count_visits, {count, {.block = Dim3{8, 2, 2}, .grid = Dim3{3, 2, 2}}},
                       visits);
        std::vector<int> expected(count, 2);
        expected.push_back(0);
        EXPECT_EQ(queue().download(visits), expected) << count;
    }
}

TEST_P(Compute, GridsGetTheirPlaces) {
    for (const Extent extent : {Extent{37, 19}, Extent{1, 70'001}, Extent{5, 7, 11}}) {
        Buffer<IVec3> solid{device(), extent};
        queue().launch(label_3d, extent, solid);
        Buffer<IVec2> flat{device(), {extent.width, extent.height}};
        queue().launch(label_2d, flat.extent(), flat);
        const auto in_solid = queue().download(solid);
        const auto in_flat = queue().download(flat);
        for (Index i = 0; i < extent.count(); ++i) {
            const IVec3 at(int(i % extent.width), int(i / extent.width % extent.height),
                           int(i / flat.size()));
            ASSERT_TRUE(in_solid[i] == at && in_flat[i % flat.size()] == at.xy()) << i;
        }
    }
}

TEST_P(Compute, ArgumentsArriveInOrder) {
    const Buffer<float> from{queue(), std::vector<float>{1, 2, 3}};
    Buffer<float> to{device(), 3};
    queue().launch(scale, 3, from, to, 0.5, 10);
    EXPECT_EQ(queue().download(to), (std::vector<float>{10.5f, 11, 11.5f}));
}

template <class Real, class Stored>
constexpr bool divide_takes =
    requires(Queue& queue, Buffer<Stored>& values) { queue.launch(divide<Real>, 1, values, 3); };

static_assert(divide_takes<float, float> && divide_takes<double, double>);
static_assert(!divide_takes<float, double> && !divide_takes<double, float>, "another precision");

template <class Real> void expect_division_in(Queue& queue) {
    Buffer<Real> values{queue, std::vector<Real>{1, 2}};
    queue.launch(divide<Real>, values.size(), values, 3);
    EXPECT_EQ(queue.download(values), (std::vector{Real{1} / 3, Real{2} / 3}));
    if (queue.device().backend() == Backend::cpu) return;
    queue.launch(divide_by_thread<Real>, values.size(), values, 2);
    EXPECT_EQ(queue.download(values), (std::vector{Real{1} / 6, Real{2} / 6}));
}

TEST_P(Compute, ARealKernelRunsInBothPrecisionsUnderTwoNames) {
    expect_division_in<float>(queue());
    expect_division_in<double>(queue());
    EXPECT_STREQ(divide<float>.code.name, "divide");
    EXPECT_STREQ(divide<double>.code.name, "divide_f64");
    EXPECT_STREQ(divide_by_thread<float>.code.name, "divide_by_thread");
    EXPECT_STREQ(divide_by_thread<double>.code.name, "divide_by_thread_f64");
}

TEST_P(Compute, AtomicsLoseNothing) {
    Buffer<Totals> totals{device(), 1};
    queue().zero(totals);
    queue().launch(gather, 20'000, totals);
    const Totals result = queue().download(totals)[0];
    EXPECT_EQ(result.sum, 19'999.0 * 10'000);
    EXPECT_EQ(result.least, -19'994);
    EXPECT_EQ(result.most, 19'999);
}

TEST_P(Compute, RandomNumbersMatchTheHostAndTheirDistributions) {
    constexpr Index count = 100'000;
    Buffer<Vec2> rolls{device(), count};
    queue().launch(roll_dice, count, rolls, 7);
    const auto values = queue().download(rolls);
    DVec2 mean{}, square{};
    for (Index i = 0; i < count; ++i) {
        ASSERT_EQ(values[i].x, Random(7, i).uniform());
        mean += DVec2(values[i]) / count;
        square += DVec2(values[i] * values[i]) / count;
    }
    EXPECT_NEAR(mean.x, 0.5, 0.005);
    EXPECT_NEAR(square.x, 1.0 / 3, 0.005);
    EXPECT_NEAR(mean.y, 0, 0.015);
    EXPECT_NEAR(square.y, 1, 0.02);
}

TEST_P(Compute, SurfacesConvertAndClamp) {
    Image<Rgba8> ramp{device(), {33, 7}};
    Image<Rgba16f> inverse{device(), ramp.extent()};
    queue().launch(paint_ramp, ramp.extent(), ramp, -1);
    queue().launch(invert, ramp.extent(), ramp, inverse);
    const Index at = 5 * 33 + 20;
    EXPECT_EQ(bits_as<Uint32>(queue().download(ramp)[at]), 0xff000514);
    EXPECT_LT(length(Vec4(queue().download(inverse)[at]) - Vec4{235, 250, 255, 0} / 255), 1e-3);
}

TEST_P(Compute, ReadbackArrivesOnce) {
    const Buffer<int> values{queue(), std::vector{4, 5}};
    Readback<int> readback{device(), 2};
    EXPECT_TRUE(readback.take().empty());
    readback.request(queue(), values);
    readback.wait();
    EXPECT_TRUE(std::ranges::equal(readback.take(), std::vector{4, 5}));
    EXPECT_FALSE(readback.pending());
}

TEST_P(Compute, CudaKernelsRunOnlyWhereTheyFit) {
    const LaunchOptions fits{.block = Dim3{64}, .shared_bytes = 60'000};
    std::vector<int> numbers(128);
    std::iota(numbers.begin(), numbers.end(), 0);
    Buffer<int> values{queue(), numbers};
    EXPECT_EQ(device().resident_blocks(reverse_blocks, {.block = Dim3{512}}), 0);
    if (GetParam() == Backend::cpu) {
        EXPECT_ERROR(queue().launch(reverse_blocks, 128, values), unsupported, "reverse_blocks");
        return;
    }
    EXPECT_GT(device().resident_blocks(reverse_blocks, fits), 0);
    queue().launch(reverse_blocks, {128, fits}, values);
    std::reverse(numbers.begin(), numbers.begin() + 64);
    std::reverse(numbers.begin() + 64, numbers.end());
    EXPECT_EQ(queue().download(values), numbers);
}

TEST_P(Compute, MisuseIsNamed) {
    Buffer<int> three{device(), 3, "three"};
    EXPECT_ERROR(queue().copy(std::vector{1, 2}, three), size_mismatch, "2 elements", "three");
    Buffer<IVec2> solid{device(), {2, 2, 2}, "solid"};
    EXPECT_ERROR(queue().launch(label_2d, {2, 2}, solid), size_mismatch, "solid", "2x2x2");
    EXPECT_ERROR((Buffer<int>{device(), Index{1} << 44, "vast"}), out_of_memory, "vast");
    EXPECT_ERROR((Buffer<int>{device(), {1 << 30, 1 << 30, 16}, "wraps"}), out_of_memory, "wraps");
    EXPECT_ERROR((Image<float>{device(), {0, 4}, "none"}), bad_argument, "none");
    const Buffer<int> taken = std::move(three);
    EXPECT_ERROR(queue().zero(three), moved_from); // NOLINT(bugprone-use-after-move)
    if (GetParam() == Backend::cuda) {
        Buffer<int> foreign{Device{{.backend = Backend::cpu}}, 3, "foreign"};
        EXPECT_ERROR(queue().launch(count_visits, 3, foreign), wrong_device, "foreign", "CPU");
    }
}

TEST_P(Compute, LaunchesAreTimedUnderTheirNames) {
    const auto timeline = std::make_shared<Timeline>();
    queue().time_into(timeline);
    Buffer<Vec2> rolls{device(), 1000};
    queue().launch(roll_dice, 1000, rolls, 1);
    queue().timer()->finish();
    ASSERT_EQ(timeline->stages().size(), 1);
    EXPECT_EQ(timeline->stages()[0].label, "roll_dice");
    EXPECT_GT(timeline->stages()[0].summary.median_us, 0);
}

TEST_P(Compute, AnAtomicUpdateTakesASmallStruct) {
    Buffer<Vec2> pair{queue(), std::vector{Vec2{5, 5}}};
    queue().launch(step_pair, 1000, pair);
    EXPECT_EQ(queue().download(pair)[0], (Vec2{1005, 2005}));
}

TEST_P(Compute, AStageOutlivesTheEndOfTiming) {
    auto timeline = std::make_shared<Timeline>();
    queue().time_into(timeline);
    {
        const auto stage = queue().time("open");
        queue().time_into(nullptr);
        EXPECT_EQ(timeline.use_count(), 2);
    }
    EXPECT_EQ(timeline.use_count(), 1);
}

TEST(Work, KeepsItsOptionsAndTakesNoneForAHeight) {
    const Work shaped{100, {.block = Dim3{32}}}, plain{100, {}};
    EXPECT_EQ(shaped.options.value().block.value().x, 32);
    EXPECT_EQ(plain.extent.count(), 100);
}

TEST(Work, TakesSizesOfAnyIntegerType) {
    int width = 4; // Not const, so that it would narrow.
    const unsigned height = 3;
    EXPECT_EQ((Work{width, height}.extent), (Extent{4, 3}));
    EXPECT_EQ((Work{IVec3{width, 3, 2}}.extent), (Extent{4, 3, 2}));
    static_assert(!std::is_constructible_v<Extent, float> &&
                  !std::is_constructible_v<Extent, Vec2>);
}

TEST(KernelMaths, AnIntDoesNotNarrowTheOtherArgument) {
    EXPECT_EQ(min(256, Index{1} << 32), 256);
    EXPECT_EQ(max(1, 3'000'000'000LL), 3'000'000'000LL);
}

TEST(KernelMaths, AnUpdateSeesOnlyValuesThatWereStored) {
    int value = 5;
    std::vector<int> seen;
    atomic_update(value, [&](int old) { return 2 * seen.emplace_back(old); });
    EXPECT_EQ(seen, std::vector{5});
    EXPECT_EQ(value, 10);
}

TEST(CpuKernelDeathTest, AnAssertHoldsInEveryBuildType) {
    testing::GTEST_FLAG(death_test_style) = "threadsafe"; // OpenMP's threads do not survive a fork.
    Queue queue{Device{{.backend = Backend::cpu}}};
    Buffer<int> marks{queue.device(), 4};
    queue.launch(mark_below, 4, marks, 4);
    EXPECT_DEATH(queue.launch(mark_below, 4, marks, 3), "i < limit");
}

TEST_P(Compute, ADevicesIndexOpensItAgain) {
    EXPECT_EQ(device().index().has_value(), device().backend() == Backend::cuda);
    EXPECT_EQ((Device{{device().backend(), device().index()}}), device());
}

TEST(DeviceChoice, FallsBackWithOneNoticeUnlessNamed) {
    std::vector<std::string> notices;
    const Device device{{.notify = [&](std::string_view text) { notices.emplace_back(text); }}};
    EXPECT_EQ(notices.size(), device.backend() == Backend::cpu ? 1 : 0);
    EXPECT_ERROR(Device{parse_device("cuda:99")}, unavailable);
    EXPECT_ERROR(parse_device("gpu"), bad_usage, "gpu", "cuda:N");
}

} // namespace
} // namespace baton::test
