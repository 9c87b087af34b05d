#include <baton/algorithms.hpp>
#include <baton/algorithms/fft.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <complex>
#include <numbers>

namespace baton::test {
namespace {

using Fourier = OnEachBackend;
BATON_ON_EACH_BACKEND(Fourier);

struct Shape {
    Extent extent;
    Index batch;
};
// Even, odd and prime sizes, with large primes along each axis, and an axis of 1 in the middle.
constexpr Shape shapes[]{{2, 1},         {64, 3},         {45, 2},       {211, 2},
                         {{16, 6}, 1},   {{9, 14}, 3},    {{4, 37}, 2},  {{6, 4, 8}, 1},
                         {{5, 7, 3}, 2}, {{3, 2, 41}, 1}, {{6, 1, 5}, 2}};

std::vector<Vec2> noise(Index count, bool real) {
    Random random{count};
    std::vector<Vec2> values(count);
    for (Vec2& value : values)
        value = {random.uniform() - 0.5f, real ? 0 : random.uniform() - 0.5f};
    return values;
}

/// The definition, in doubles, for x below `kept`.
std::vector<Vec2> direct(const std::vector<Vec2>& values, const Extent& extent, int sign,
                         Index kept) {
    const Index count = extent.count(), width = extent.width, height = extent.height;
    const auto place = [&](Index i) {
        return DVec3(Vec<Index, 3>{i % width, i / width % height, i % count / width / height});
    };
    const DVec3 size{Vec<Index, 3>{width, height, extent.depth}};
    std::vector<Vec2> spectrum;
    for (Index k = 0; k < values.size(); ++k) {
        if (k % width >= kept) continue;
        const DVec3 wave = place(k) / size * (sign * 2 * std::numbers::pi);
        std::complex<double> sum;
        for (Index i = k - k % count; i < k - k % count + count; ++i)
            sum += std::complex<double>{values[i].x, values[i].y} *
                   std::polar(1.0, dot(wave, place(i)));
        spectrum.emplace_back(float(sum.real()), float(sum.imag()));
    }
    return spectrum;
}

/// Rounding grows with the logarithm of the size, and is some 2e-7 of the whole at these.
template <class T> void expect_close(const std::vector<T>& found, const std::vector<T>& expected) {
    ASSERT_EQ(found.size(), expected.size());
    double error = 0, whole = 0;
    for (Index i = 0; i < found.size(); ++i) {
        error += dot(Vec2(found[i] - expected[i]), Vec2(found[i] - expected[i]));
        whole += dot(Vec2(expected[i]), Vec2(expected[i]));
    }
    EXPECT_LT(std::sqrt(error / whole), 2e-6);
}

std::string name_of(const Extent& extent) {
    return testing::PrintToString(std::tuple{extent.width, extent.height, extent.depth});
}

TEST_P(Fourier, ComplexMatchesTheDefinition) {
    for (const auto& [extent, batch] : shapes) {
        SCOPED_TRACE(name_of(extent));
        const std::vector<Vec2> values = noise(extent.count() * batch, false);
        ComplexFft fft{device(), {.extent = extent, .batch = batch}};
        Buffer<Vec2> from{queue(), values}, to{device(), values.size()};
        fft.forward(queue(), from, to);
        expect_close(queue().download(to), direct(values, extent, -1, extent.width));
        EXPECT_EQ(queue().download(from), values);
        fft.inverse(queue(), from, from);
        expect_close(queue().download(from), direct(values, extent, 1, extent.width));
    }
}

TEST_P(Fourier, RealMatchesTheDefinitionAndComesBackMultiplied) {
    for (const auto& [extent, batch] : shapes) {
        SCOPED_TRACE(name_of(extent));
        const std::vector<Vec2> values = noise(extent.count() * batch, true);
        std::vector<float> reals, multiplied;
        for (const Vec2 value : values) {
            reals.push_back(value.x);
            multiplied.push_back(value.x * float(extent.count()));
        }
        RealFft fft{device(), {.extent = extent, .batch = batch}};
        Buffer<float> signal{queue(), reals};
        Buffer<Vec2> spectrum{device(), fft.spectrum_extent().count() * batch};
        fft.forward(queue(), signal, spectrum);
        expect_close(queue().download(spectrum), direct(values, extent, -1, extent.width / 2 + 1));
        EXPECT_EQ(queue().download(signal), reals);
        fft.inverse(queue(), spectrum, signal);
        expect_close(queue().download(signal), multiplied);
    }
}

TEST_P(Fourier, TakesALongPrimeLength) {
    constexpr Index prime = 100'003;
    std::vector<Vec2> spike(prime), wave;
    spike[1] = {1, 0};
    for (Index i = 0; i < prime; ++i) {
        const double angle = -2 * std::numbers::pi * double(i) / prime;
        wave.emplace_back(float(std::cos(angle)), float(std::sin(angle)));
    }
    Buffer<Vec2> values{queue(), spike};
    ComplexFft{device(), {prime}}.forward(queue(), values, values);
    expect_close(queue().download(values), wave);
}

TEST_P(Fourier, CanBeReplayed) {
    ComplexFft fft{device(), {{8, 4}}};
    std::vector<Vec2> expected = noise(32, false);
    Buffer<Vec2> values{queue(), expected};
    Replay replay;
    for (int round = 0; round < 4; ++round) {
        replay(
            queue(),
            [](Queue& inner, ComplexFft& plan, Buffer<Vec2>& data) {
                plan.forward(inner, data, data);
                plan.inverse(inner, data, data);
            },
            fft, values);
        for (Vec2& value : expected) value *= 32;
    }
    EXPECT_EQ(replay.replayed(), GetParam() == Backend::cuda);
    expect_close(queue().download(values), expected);
}

TEST_P(Fourier, PutsTheSumFirst) {
    Queue& queue = this->queue();
    Buffer<float> picture{queue, std::vector<float>(Index{640} * 480, 1)};

    RealFft fft{queue.device(), {.extent = {640, 480}}};
    Buffer<Vec2> spectrum{queue.device(), fft.spectrum_extent()}; // 321 x 480
    fft.forward(queue, picture, spectrum);

    EXPECT_EQ(spectrum.extent(), Extent(321, 480));
    EXPECT_NEAR(queue.download(spectrum)[0].x, 640 * 480, 1);
}

TEST_P(Fourier, RefusesMistakes) {
    const auto plan = [&](Extent extent, Index batch) {
        return RealFft{device(), {extent, batch}};
    };
    EXPECT_ERROR(plan({8, 0}, 1), bad_argument, "8x0x1", "least");
    EXPECT_ERROR(plan(1, 1), bad_argument, "least");
    EXPECT_ERROR(plan(8, 0), bad_argument, "batch of 0");
    EXPECT_ERROR(plan(Index{1} << 40, 1), bad_argument, "along an axis");
    EXPECT_ERROR(plan({1 << 22, 1 << 22, 1 << 22}, 1), bad_argument, "2147483647");

    RealFft fft = plan(8, 1);
    Buffer<float> values{device(), 8}, longer{device(), 10, "longer"};
    Buffer<Vec2> spectrum{device(), 5};
    EXPECT_ERROR(fft.forward(queue(), longer, spectrum), size_mismatch, "longer", "10", "have 8");
    EXPECT_ERROR(fft.inverse(queue(), spectrum, Span<float>(longer.data() + 1, 8)), bad_argument,
                 "8 bytes");
    EXPECT_ERROR(fft.inverse(queue(), spectrum, Span<float>(&spectrum.data()->x, 8)), bad_argument,
                 "overlaps");
    const RealFft taken = std::move(fft);
    // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move): the mistake
    EXPECT_ERROR(fft.forward(queue(), values, spectrum), moved_from, "Fourier");
}

} // namespace
} // namespace baton::test
