// Telling formats apart, .splat files, and real scenes.
#include "splat_files.hpp"

#include <sys/stat.h>

#include <bit>
#include <cmath>
#include <random>

namespace baton::test {
namespace {

std::string dot_splat_row(float x = 1) {
    return bytes_of_all(std::vector<float>{x, 2, 3, 0.1f, 0.2f, 0.3f}) +
           bytes_from({255, 0, 51, 102, 192, 64, 192, 64});
}

TEST_F(SplatFile, ADotSplatIsKnownByItsValues) {
    const float brace = std::bit_cast<float>(0x3f800000 | '{');
    std::string bytes = dot_splat_row(brace) + dot_splat_row(NAN);
    for (int i = 0; i < 6; ++i) bytes += dot_splat_row();
    const SplatScene scene = read(bytes);
    ASSERT_EQ(scene.harmonics.size(), 8U);
    EXPECT_EQ(scene.positions[0], Vec3(brace, 2, 3));
    EXPECT_TRUE(std::isnan(scene.positions[1].x));
    EXPECT_EQ(scene.scales[7], Vec3(0.1f, 0.2f, 0.3f));
    EXPECT_EQ(scene.rotations[7], Vec4(0.5f, -0.5f, 0.5f, -0.5f));
    EXPECT_FLOAT_EQ(scene.opacities[7], 0.4f);
    expect_close(scene.harmonics[7] * 0.2820947918f + 0.5f, {1, 0, 0.2f});
    EXPECT_EQ(notices, "");
    EXPECT_ERROR(read(bytes.substr(0, 250)), bad_input, "cut short", "250 bytes");
}

TEST_F(SplatFile, TheNameIsTheLastResort) {
    const std::string zeros(64, 0);
    EXPECT_ERROR(read(zeros), bad_input, "not a PLY, .splat, .spz or SOG");
    EXPECT_EQ(read_path(scratch.file("a.SPLAT", zeros)).positions.size(), 2U);
    EXPECT_TRUE(mentions(notices, {"its name alone"}));
    EXPECT_ERROR(read_path(scratch.file("a.splat", ply_header(""))), bad_input, "no element");
}

TEST_F(SplatFile, OtherThingsAreRefused) {
    std::vector<Uint32> noise(800);
    std::ranges::generate(noise, std::mt19937{1});
    EXPECT_ERROR(read(bytes_of_all(noise)), bad_input, "not a PLY");
    EXPECT_ERROR(read(std::string(64, '@')), bad_input, "not a PLY"); // Its quaternions are unit.
    EXPECT_ERROR(read(""), bad_input, "it is empty");
    EXPECT_ERROR(read_path(scratch / "absent"), bad_input, "No such file");
    EXPECT_ERROR(read_path(scratch.path()), bad_input, "a folder without the meta.json");
    ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
    EXPECT_ERROR(read_path(scratch / "pipe"), bad_input, "through a pipe");
}

/// Empty if the build lacks a library for it.
SplatScene read_if_able(const Path& path) {
    try {
        return read_splats(path);
    } catch (const Error& error) {
        if (error.code() != Errc::unavailable) throw;
        return {};
    }
}

/// Against the figures that come with the data.
void expect_splat_means(const char* name, Index count, Vec3 position, double opacity,
                        double log_scale) {
    SKIP_WITHOUT_FILE(data_file(name));
    const SplatScene scene = read_if_able(data_file(name));
    if (scene.positions.empty()) GTEST_SKIP() << "this build lacks a library for " << name;
    ASSERT_EQ(scene.positions.size(), count);
    EXPECT_EQ(scene.degree, 2);
    DVec3 positions{0};
    double opacities = 0, logs = 0;
    for (Index i = 0; i < count; ++i) {
        positions += DVec3{scene.positions[i]};
        opacities += scene.opacities[i];
        for (int axis = 0; axis < 3; ++axis) logs += std::log(double{scene.scales[i][axis]}) / 3;
    }
    expect_close(Vec3{positions / double(count)}, position, 1e-6f);
    EXPECT_NEAR(opacities / double(count), opacity, 1e-6);
    EXPECT_NEAR(logs / double(count), log_scale, 1e-6);
}

TEST(RealSplats, Playbot) {
    expect_splat_means("splats/playbot", 500'000, {-0.007841f, -0.069298f, 0.001228f}, 0.645472,
                       -6.636324);
}

TEST(RealSplats, ATrainersPly) {
    expect_splat_means("splats/small.ply", 5000, {-0.007423f, -0.069578f, 0.001202f}, 0.647378,
                       -6.646028);
}

class ConvertedSplats : public testing::TestWithParam<const char*> {};

TEST_P(ConvertedSplats, AreThoseOfThePly) {
    const Path path = data_file("splats") / GetParam();
    SKIP_WITHOUT_FILE(path);
    const SplatScene scene = read_if_able(path), ply = read_splats(data_file("splats/small.ply"));
    if (scene.positions.empty()) GTEST_SKIP() << "this build lacks a library for " << path;
    ASSERT_EQ(scene.harmonics.size(), ply.harmonics.size());

    // Root mean squares: position, rotation, log scale, opacity, and each term.
    std::array<double, 4 + 9> errors{};
    Index compared = 0;
    for (Index i = 0; i < ply.positions.size(); i += 10, ++compared) {
        const auto apart = [&](Vec3 other) { return length(other - ply.positions[i]); };
        const Index j =
            std::ranges::min_element(scene.positions, {}, apart) - scene.positions.begin();
        const Vec4 a = normalize(ply.rotations[i]), b = scene.rotations[j];
        const auto add = [&](Index k, float error) { errors[k] += error * error; };
        add(0, apart(scene.positions[j]));
        add(1, std::min(length(a - b), length(a + b)));
        for (int axis = 0; axis < 3; ++axis)
            add(2, std::log(scene.scales[j][axis] / ply.scales[i][axis]));
        add(3, scene.opacities[j] - ply.opacities[i]);
        for (Index k = 0; k < 9; ++k)
            add(4 + k, length(scene.harmonics[9 * j + k] - ply.harmonics[9 * i + k]));
    }
    for (double& error : errors) error = std::sqrt(error / double(compared));
    // Each limit is a little over the error of the coarsest format.
    EXPECT_LT(errors[0], 3e-4);
    EXPECT_LT(errors[1], 0.01);
    EXPECT_LT(errors[2], 0.04);
    EXPECT_LT(errors[3], 0.002);
    EXPECT_LT(errors[4], 0.02);
    // A .spz keeps 4 or 5 bits of these, from -1 to 1. A wrong sign gives over 0.5.
    for (Index k = 5; k < errors.size(); ++k) EXPECT_LT(errors[k], 0.1) << "term " << k - 4;
}

INSTANTIATE_TEST_SUITE_P(Each, ConvertedSplats,
                         testing::Values("small.compressed.ply", "small.sog", "small-v3.spz",
                                         "small-v4.spz"));

} // namespace
} // namespace baton::test
