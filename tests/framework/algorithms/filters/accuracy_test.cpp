// Each filter against its definition, and each tuned kernel against its twin.
#include "reference.hpp"

#include <support/backends.hpp>

#include <kernels/filters/median.cuh>

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace baton::test {
namespace {

/// A blur's colour is compared wherever there is a hundredth of a level of alpha to show it.
constexpr double faint = 0.01;

class FilterAccuracy : public OnEachBackend {
protected:
    /// At both depths, with and without alpha. 16-bit results must be more precise than 8-bit ones.
    void check(std::string_view text, double levels, double deep_levels, double least_alpha = 0,
               const std::vector<IVec2>& sizes = {{1, 1}, {2, 19}, {21, 1}, {52, 35}}) {
        const Filter filter = parse_filter(text);
        for (const IVec2 size : sizes)
            for (const bool deep : {false, true})
                for (const Alpha alpha : {Alpha::opaque, Alpha::mixed}) {
                    const Levels from = random_levels(size.x, size.y, deep, alpha, ++seed_);
                    EXPECT_TRUE(within(deep ? deep_levels : levels,
                                       filtered_by(queue(), {filter}, from),
                                       reference(filter, from), least_alpha))
                        << text << (deep ? ", 16-bit" : "");
                }
    }

private:
    unsigned seed_ = 0;
};
BATON_ON_EACH_BACKEND(FilterAccuracy);

TEST_P(FilterAccuracy, Box) {
    for (const int radius : {0, 1, 2, 8, 9, 32, 33, 256})
        check(fmt::format("box:{}", radius), 1, 0.01);
}

TEST_P(FilterAccuracy, Gaussian) {
    for (const double sigma : {0.0, 0.01, 0.1, 0.34, 1.0, 3.0, 10.0, 85.3})
        check(fmt::format("gaussian:{}", sigma), 1, 0.01, faint);
}

TEST_P(FilterAccuracy, MedianIsExact) {
    for (const int radius : {0, 1, 2, 3, 7}) check(fmt::format("median:{}", radius), 0, 0);
    check("median:15", 0, 0, 0, {{1, 1}, {9, 20}, {2, 70}});
}

TEST_P(FilterAccuracy, Bilateral) {
    for (const char* text :
         {"bilateral", "bilateral:radius=1,sigma=0.5,range=1", "bilateral:8,sigma=30,range=255"})
        check(text, 1, 0.01, faint, {{1, 1}, {2, 19}, {40, 24}});
    check("bilateral:radius=15,sigma=8", 1, 0.01, faint, {{20, 10}});
}

TEST_P(FilterAccuracy, Sobel) {
    check("sobel", 0.51, 0.01);
}

TEST_P(FilterAccuracy, Sharpen) {
    for (const char* text : {"sharpen", "sharpen:10,sigma=4", "sharpen:0", "sharpen:sigma=0.1"})
        check(text, 0.51, 0.01);
}

TEST_P(FilterAccuracy, Denoise) {
    for (const char* text :
         {"denoise", "denoise:1,radius=2,patch=1", "denoise:100,radius=1,patch=3"})
        check(text, 0.6, 0.1, faint, {{1, 1}, {30, 19}});
}

TEST_P(FilterAccuracy, Convolve) {
    for (const char* text :
         {"convolve:1,2,1,2,4,2,1,2,1", "convolve:1 2 3 4 -5;", "convolve:0.1;0.2;-0.3,offset=128",
          "convolve:-2 -1 0;-1 1 1;0 1 3,normalize=0,scale=-0.5,offset=200"})
        check(text, 0.51, 0.01);
}

TEST_P(FilterAccuracy, Equalize) {
    check("equalize", 0.51, 0.01);
}

TEST_P(FilterAccuracy, Transform) {
    for (const char* text : {"transform", "transform:90", "transform:-33,scale=1.7",
                             "transform:200,scale=0.05", "transform:scale=20"})
        check(text, 2, 1.5, faint);
    // Black beside white, far from the origin, is where a texture is least accurate.
    check("transform:0.01,scale=1.001", 1.3, 0.8, faint, {{8191, 2}, {2, 8191}, {1, 16385}});
}

/// Scratch memory holds only a part of each of these at a time.
TEST_P(FilterAccuracy, LargePicturesHaveNoSeams) {
    const Levels tall = random_levels(2, 2100, false, Alpha::mixed, 2);
    const Levels wide = random_levels(70000, 9, true, Alpha::mixed, 3);
    for (const Levels* picture : {&tall, &wide}) {
        const Filter filter = parse_filter(picture == &tall ? "denoise:radius=1,patch=1" : "box:1");
        EXPECT_TRUE(within(1, filtered_by(queue(), {filter}, *picture), reference(filter, *picture),
                           faint));
    }
    const Filter sharpen = parse_filter("sharpen:sigma=0.3");
    EXPECT_TRUE(within(1, filtered_by(queue(), {sharpen}, wide), reference(sharpen, wide)));
    check("denoise:radius=1,patch=1", 1, 1, faint, {{4100, 1}});
}

class TunedFilters : public testing::Test {
protected:
    void SetUp() override {
        if (const auto device = open_or_skip(Backend::cuda)) queue_.emplace(*device);
    }

    int between(int least, int most) { return std::uniform_int_distribution{least, most}(random_); }

    /// Also checks that `kernel` ran, so that twins are never compared with themselves alone.
    void check(const std::function<std::string()>& make_filter, double levels,
               std::initializer_list<std::string_view> kernels) {
        for (int turn = 0; turn < 60; ++turn) {
            const Filter filter = parse_filter(make_filter());
            const int most = turn % 4 == 0 ? 20 : 400;
            const int width = turn % 3 == 0 ? 4 * between(1, most / 4) : between(1, most);
            const Levels from = random_levels(width, between(1, most), false,
                                              turn % 5 < 3 ? Alpha::opaque : Alpha::mixed, turn);
            EXPECT_TRUE(within(levels, filtered_by(*queue_, {filter}, from),
                               filtered_by(*queue_, {filter}, from, {.element_kernels = true}),
                               levels > 0 ? 1 : 0))
                << to_string(filter);
        }
        const std::vector<LaunchRecord> launches = queue_->launches();
        for (const std::string_view kernel : kernels)
            EXPECT_EQ(std::ranges::count(launches, kernel, &LaunchRecord::kernel), 1) << kernel;
    }

    const Device& device() const { return queue_->device(); }
    int any_radius() { return between(1, between(0, 2) == 0 ? 256 : 32); }

private:
    std::optional<Queue> queue_;
    std::mt19937 random_{7};
};

TEST(SlowFilters, RunInBandsWithoutSeams) {
    const auto gpu = open_or_skip(Backend::cuda);
    if (!gpu) return;
    Queue on_gpu{*gpu};
    // Rows repeat, so the result must too, wherever a band ends.
    const auto check = [&](const std::string& text, bool is_16_bit, int periods) {
        const int width = 4096, period = 50;
        const Levels tile = random_levels(width, period, is_16_bit, Alpha::mixed, 1);
        Levels from = random_levels(width, periods * period, is_16_bit, Alpha::mixed, 1);
        for (Index i = 0; i < from.pixels.size(); ++i)
            from.pixels[i] = tile.pixels[i % tile.pixels.size()];
        const Levels to = filtered_by(on_gpu, {parse_filter(text)}, from);
        const auto one = std::ssize(tile.pixels);
        EXPECT_TRUE(std::equal(to.pixels.begin() + one, to.pixels.end() - 2 * one,
                               to.pixels.begin() + 2 * one))
            << text;
    };
    check("median:15", true, 12);
    check("bilateral:radius=15,sigma=8", true, 12);
    check("median:4", false, 86);
    std::string row = "1", matrix;
    for (int i = 1; i < 31; ++i) row += ",1";
    for (int i = 0; i < 31; ++i) matrix += (i > 0 ? ";" : "") + row;
    check("convolve:matrix=" + matrix, false, 142);
}

TEST_F(TunedFilters, BoxMatchesItsTwin) {
    if (device().name().find("GTX") != std::string::npos) GTEST_SKIP() << "no tensor cores";
    check([&] { return fmt::format("box:{}", any_radius()); }, 1,
          {"blur_strips_8", "blur_strips_16", "blur_strips_32", "blur_wide_down"});
}

TEST_F(TunedFilters, GaussianMatchesItsTwin) {
    if (device().name().find("GTX") != std::string::npos) GTEST_SKIP() << "no tensor cores";
    check([&] { return fmt::format("gaussian:{}", (any_radius() - between(0, 8) / 10.0) / 3); }, 1,
          {"blur_strips_8", "blur_strips_16", "blur_strips_32", "blur_wide_down"});
}

TEST_F(TunedFilters, MedianMatchesItsTwin) {
    const char* const widest = device().resident_blocks(filtering::median_network_3, {}) > 0
                                   ? "median_network_3"
                                   : "median_network_2";
    check([&] { return fmt::format("median:{}", between(1, between(0, 1) == 0 ? 3 : 15)); }, 0,
          {"median_network_1", "median_network_2", widest, "median_by_columns"});
}

TEST_F(TunedFilters, SobelMatchesItsTwin) {
    check([] { return "sobel"; }, 0, {"sobel_quads"});
}

TEST_F(TunedFilters, BilateralMatchesItsTwin) {
    check(
        [&] {
            return fmt::format("bilateral:radius={},sigma={},range={}", between(1, 8),
                               between(1, 60) / 2.0, between(1, between(1, 255)));
        },
        1, {"bilateral_by_table"});
}

TEST_F(TunedFilters, EqualizeMatchesItsTwin) {
    check([] { return "equalize"; }, 0, {"count_levels_in_blocks"});
}

} // namespace
} // namespace baton::test
