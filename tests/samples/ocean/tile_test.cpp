// The ocean's simulation, against the theory of waves on deep water.
#include <support/backends.hpp>
#include <support/errors.hpp>

#include <ocean/tile.hpp>

#include <complex>
#include <numbers>

namespace baton::test {
namespace {

using ocean::Tile;

constexpr double turn = 2 * std::numbers::pi, g = 9.81;

class OceanTile : public OnEachBackend {
protected:
    static constexpr int side = 32;
    static constexpr float metres = 100;

    /// A cosine with a crest at the origin, and `count` whole waves across the tile.
    Tile one_wave(IVec2 count, float height) {
        Tile tile{queue(), {.side = side, .metres = metres}};
        std::vector<Vec2> amplitudes(side * side, Vec2{});
        const IVec2 at{(count.x + side) % side, (count.y + side) % side};
        amplitudes[Index(at.y) * side + Index(at.x)].x = height / 2;
        queue().copy(amplitudes, tile.amplitudes());
        return tile;
    }

    /// The height and phase that the surface has of that wave.
    std::complex<double> measure(const Tile& tile, IVec2 count) {
        const auto displacements = queue().download(tile.displacements());
        std::complex<double> sum;
        for (int i = 0; i < side * side; ++i) {
            const int steps = dot(count, IVec2{i % side, i / side});
            sum += double(displacements[Index(i)].y) * std::polar(2.0, -turn * steps / side);
        }
        return sum / double(side * side);
    }
};
BATON_ON_EACH_BACKEND(OceanTile);

TEST_P(OceanTile, OneWaveTravelsAtTheDeepWaterSpeed) {
    for (const IVec2 count : {IVec2{1, 0}, {0, 3}, {0, -3}, {-4, 3}, {12, -5}})
        for (const double start : {0.0, 86400.0}) {
            SCOPED_TRACE(testing::Message() << count.x << ',' << count.y << " at " << start);
            constexpr double seconds = 0.5; // Under half of the shortest period.
            Tile tile = one_wave(count, 0.3f);
            tile.advance_to(queue(), start);
            const auto before = measure(tile, count);
            tile.advance_to(queue(), start + seconds);
            const auto after = measure(tile, count);

            const double wavelength = metres / length(DVec2(count));
            const double speed = std::arg(before / after) / turn * wavelength / seconds;
            // There is no time step, so only the rounding of floats is left.
            EXPECT_NEAR(speed / std::sqrt(g * wavelength / turn), 1, 1e-4);
            EXPECT_NEAR(std::abs(after), 0.3, 1e-5);
        }
}

TEST_P(OceanTile, HeightVarianceMatchesTheSpectrum) {
    for (const ocean::Wind wind : {ocean::Wind{4, 0}, {8, 1}, {12, -2.5f}}) {
        double variance = 0;
        for (const ocean::TileOptions& options : ocean::swell_and_ripples(128, 7)) {
            Tile tile{queue(), options};
            tile.set_wind(queue(), wind);
            // Waves that meet head on beat against each other, so take a mean over time.
            constexpr int times = 8, cells = 128 * 128;
            for (int i = 0; i < times; ++i) {
                tile.advance_to(queue(), 3.7 * i);
                const auto displacements = queue().download(tile.displacements());
                for (Index cell = 0; cell < cells; ++cell)
                    variance +=
                        double(displacements[cell].y * displacements[cell].y) / (times * cells);
            }
        }
        // The integral of Pierson and Moskowitz's spectrum. The tiles hold only a lattice of it.
        const double expected = 0.0081 * std::pow(wind.speed, 4) / (4 * 0.74 * g * g);
        EXPECT_NEAR(variance / expected, 1, 0.02) << wind.speed;
        EXPECT_NEAR(ocean::significant_height(wind) / std::sqrt(expected), 4, 0.01);
    }
}

TEST_P(OceanTile, WaterGathersUnderCrestsAndLeavesFoamThatFades) {
    Tile tile = one_wave({1, 0}, 8);
    tile.advance_to(queue(), 0, {.choppiness = 1.5f});
    const auto displacements = queue().download(tile.displacements()),
               slopes = queue().download(tile.slopes());
    EXPECT_NEAR(displacements[side / 4].x, -12, 1e-4);
    EXPECT_NEAR(slopes[side / 4].x, -8 * turn / metres, 0.005); // Differences lose 0.6%.
    EXPECT_EQ(slopes[0].w, 1);
    EXPECT_EQ(slopes[side / 2].w, 0);

    tile.advance_to(queue(), 2.5, {.foam = 0});
    EXPECT_NEAR(queue().download(tile.slopes())[0].w, std::exp(-1), 1e-5);
}

TEST_P(OceanTile, TheSmallestMipLevelIsTheMeanOfTheLargest) {
    Tile tile{queue(), {.side = side, .metres = metres}};
    tile.set_wind(queue(), {});
    tile.advance_to(queue(), 1);
    const auto slopes = queue().download(tile.slopes());
    double mean = 0;
    for (Index i = 0; i < side * side; ++i) mean += double(slopes[i].z) / (side * side);
    const ocean::MipChain mips{slopes.data(), side, metres};
    EXPECT_GT(mean, 0.001);
    EXPECT_NEAR(mips.sample({-1234, 56}, 1e6f).z, mean, 1e-6);
    EXPECT_NEAR(mips.sample(Vec2{3.5f - side, 0.5f} * (metres / side), 0).z, slopes[3].z, 1e-6);
}

TEST_P(OceanTile, RefusesBadSizes) {
    EXPECT_ERROR(Tile(queue(), {.side = 100}), bad_argument, "100", "power of two");
    EXPECT_ERROR(Tile(queue(), {.metres = 0}), bad_argument, "0 metres");
}

} // namespace
} // namespace baton::test
