#include <baton/algorithms.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <algorithm>
#include <numeric>

namespace baton::test {
namespace {

using Algorithms = OnEachBackend;
BATON_ON_EACH_BACKEND(Algorithms);

// CUB changes its method with the count, and one object must serve them all.
constexpr Index capacity = 100'003;
constexpr Index array_sizes[]{0, 1, 33, 4097, capacity};

std::vector<Uint32> random_words(Index count, Uint32 mask = ~0u) {
    Random random{count};
    std::vector<Uint32> words(count);
    for (Uint32& word : words) word = Uint32(random.bits()) & mask;
    return words;
}

TEST_P(Algorithms, ScanSumsWhatCameBefore) {
    Scan scan{device(), capacity};
    for (const Index count : array_sizes) {
        const std::vector<Uint32> words = random_words(count);
        std::vector<Uint32> expected(count);
        for (Index i = 1; i < count; ++i) expected[i] = expected[i - 1] + words[i - 1];

        Buffer<Uint32> from{queue(), words}, to{device(), count};
        scan(queue(), from, to);
        EXPECT_EQ(queue().download(to), expected) << count;
        scan(queue(), from, from);
        EXPECT_EQ(queue().download(from), expected) << count << " in place";
    }
}

TEST_P(Algorithms, SortIsStableAndReadsOnlyTheBitsItIsTold) {
    Sort sort{device(), capacity};
    for (const Index count : array_sizes) {
        for (const int bits : {3, 16, 21, 32}) {
            const std::vector<Uint32> words = random_words(count);
            std::vector<Uint32> order(count);
            std::iota(order.begin(), order.end(), 0u);
            Buffer<Uint32> keys{queue(), words}, values{queue(), order};
            sort(queue(), keys, values, bits);

            std::ranges::sort(order, {},
                              [&](Uint32 i) { return std::pair{words[i] << (32 - bits), i}; });
            ASSERT_EQ(queue().download(values), order) << count << " of " << bits << " bits";
            for (Uint32& i : order) i = words[i];
            ASSERT_EQ(queue().download(keys), order);
        }
    }
}

TEST_P(Algorithms, Sort64ReadsBothHalvesOfItsKeys) {
    Sort64 sort{device(), capacity};
    for (const Index count : array_sizes) {
        for (const int bits : {40, 64}) {
            std::vector<Uint64> words;
            for (const Uint32 word : random_words(count))
                words.push_back(Uint64{word & 0xf0000303} << 32 | word);
            std::vector<Uint32> order(count);
            std::iota(order.begin(), order.end(), 0u);
            Buffer<Uint64> keys{queue(), words};
            Buffer<Uint32> values{queue(), order};
            sort(queue(), keys, values, bits);
            std::ranges::sort(order, {},
                              [&](Uint32 i) { return std::pair{words[i] << (64 - bits), i}; });
            ASSERT_EQ(queue().download(values), order) << count << " of " << bits << " bits";
        }
    }
}

TEST(SpatialKeys, PointsThatShareAPrefixShareItsBox) {
    EXPECT_EQ(morton_key({0b10, 0b01, 1 << 20}), 0b100'010 | Uint64{1} << 60);
    Random random{1};
    for (int i = 0; i < 2000; ++i) {
        const float size = std::pow(1e8f, random.uniform(-1, 1)),
                    gap = std::pow(1e-4f, random.uniform());
        const Vec3 a = size * random.direction(), b = a + size * gap * random.direction();
        const int prefix = common_prefix(SpatialKey::of(a), SpatialKey::of(b));
        ASSERT_LT(prefix, 64);
        if (prefix < SpatialKey::box_prefix) continue;
        const Vec3 box = SpatialKey::box_size(a, prefix),
                   smaller = SpatialKey::box_size(a, prefix + 1);
        ASSERT_EQ(floor(a / box), floor(b / box));
        ASSERT_NE(floor(a / smaller), floor(b / smaller));
    }
}

TEST(SortKey, RisesWithTheNumber) {
    const float rising[]{-INFINITY, -3e9f, -1, -1e-40f, 0, 1e-40f, 0.5f, 7, INFINITY};
    for (Index i = 1; i < std::size(rising); ++i)
        EXPECT_LT(sort_key(rising[i - 1]), sort_key(rising[i])) << rising[i];
}

TEST_P(Algorithms, CompactionTakesSpans) {
    Buffer<float> from{queue(), std::vector<float>{1, 2, 3}}, to{device(), 2};
    const Buffer<Uint8> keep{queue(), std::vector<Uint8>{0, 1}};
    Buffer<Uint32> total{device(), 1};
    Compaction{device(), 2}(queue(), Span<const float>{from.data() + 1, 2}, keep, to, total);
    EXPECT_EQ(queue().download(total)[0], 1);
    EXPECT_EQ(queue().download(to)[0], 3);
}

TEST_P(Algorithms, CompactionKeepsTheOrderAndCounts) {
    Compaction compact{device(), capacity};
    Buffer<Uint32> total{queue(), std::vector<Uint32>{99}};
    for (const Index count : array_sizes) {
        for (const Uint32 mask : {0u, 2u, 0xffu}) {
            std::vector<Uint8> flags;
            std::vector<Vec3> points, kept_points;
            std::vector<Uint32> kept_indices;
            for (const Uint32 word : random_words(count, mask)) {
                const Vec3 point{float(points.size()), float(word), -1};
                if (word) kept_indices.push_back(Uint32(points.size()));
                if (word) kept_points.push_back(point);
                flags.push_back(Uint8(word));
                points.push_back(point);
            }
            const Buffer<Uint8> keep{queue(), flags};
            const Buffer<Vec3> from{queue(), points};
            Buffer<Vec3> to{device(), count};
            Buffer<Uint32> indices{device(), count};
            const auto kept = [&](const auto& buffer) {
                auto all = queue().download(buffer);
                all.resize(queue().download(total)[0]);
                return all;
            };
            compact(queue(), from, keep, to, total);
            ASSERT_EQ(kept(to), kept_points) << count;
            compact.indices(queue(), keep, indices, total);
            ASSERT_EQ(kept(indices), kept_indices) << count;
        }
    }
}

TEST_P(Algorithms, ReductionGivesSumAndExtremesOfEachType) {
    Reduction reduce{device(), capacity};
    Buffer<Totals> result{device(), 1};
    const auto check = [&]<class T>(Index count, T offset) {
        std::vector<T> values;
        Totals expected;
        for (const Uint32 word : random_words(count, 0xfffff)) {
            const double value = values.emplace_back(T(word) + offset);
            expected = {expected.sum + value, std::min(expected.min, value),
                        std::max(expected.max, value)};
        }
        reduce(queue(), Buffer<T>{queue(), values}, result);
        const Totals found = queue().download(result)[0];
        EXPECT_EQ(found.sum, expected.sum) << count; // These sums are exact in any order.
        EXPECT_EQ(found.min, expected.min);
        EXPECT_EQ(found.max, expected.max);
    };
    for (const Index count : array_sizes) {
        check(count, -2e6f);
        check(count, 0.125);
        check(count, 4'000'000'000u);
    }
}

TEST_P(Algorithms, ReductionShowsNotANumberInTheSum) {
    const Buffer<float> values{queue(), std::vector<float>{NAN, 2, -1}};
    Buffer<Totals> result{device(), 1};
    Reduction reduce{device(), 3};
    reduce(queue(), values, result);
    const Totals found = queue().download(result)[0];
    EXPECT_TRUE(std::isnan(found.sum));
    EXPECT_EQ(found.min, -1);
    EXPECT_EQ(found.max, 2);
}

TEST_P(Algorithms, MisuseIsNamed) {
    Buffer<Uint32> four{device(), 4, "four"}, five{device(), 5, "five"}, one{device(), 1};
    const Buffer<Uint8> keep{device(), 4};
    Scan scan{device(), 4};
    Sort sort{device(), 4};
    Compaction compact{device(), 4};
    EXPECT_ERROR(scan(queue(), four, five), size_mismatch, "five", "must have 4");
    EXPECT_ERROR(scan(queue(), five, five), size_mismatch, "made for 4", "given 5");
    EXPECT_ERROR(sort(queue(), four, four), bad_argument, "four", "twice");
    EXPECT_ERROR(sort(queue(), one, one, 33), bad_argument, "33");
    EXPECT_ERROR(compact(queue(), four, keep, four, one), bad_argument, "twice");
    EXPECT_ERROR(compact.indices(queue(), keep, four, five), size_mismatch, "must have 1");
    EXPECT_ERROR(Scan(device(), Index{1} << 31), bad_argument, "2147483647");
    if (GetParam() == Backend::cpu) return;
    Queue on_cpu{Device{{.backend = Backend::cpu}}};
    EXPECT_ERROR(scan(on_cpu, four, four), wrong_device, "four");
}

TEST_P(Algorithms, TheManualsExamplesWork) {
    Queue& queue = this->queue();
    const Device& device = this->device();
    Buffer<Uint32> keys{queue, std::vector<Uint32>{30, 10, 20}};
    Buffer<Uint32> values{queue, std::vector<Uint32>{0, 1, 2}};
    Sort sort{device, keys.size()};
    sort(queue, keys, values); // values: 1, 2, 0
    EXPECT_EQ(queue.download(values), (std::vector<Uint32>{1, 2, 0}));

    Scan scan{device, keys.size()};
    const Span<Uint32> first_two{keys.data(), 2};
    scan(queue, first_two, first_two);
    EXPECT_EQ(queue.download(keys), (std::vector<Uint32>{0, 10, 30}));
}

} // namespace
} // namespace baton::test
