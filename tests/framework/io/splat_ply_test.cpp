#include "splat_files.hpp"

#include <baton/core/system.hpp>

#include <cmath>
#include <numeric>
#include <random>

namespace baton::test {
namespace {

const std::string trained_names =
    "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3";
const std::vector<float> trained_row{1, 2, 3, 4, 5, 6, 0, 0, 1, -1, 7, 8, 9, 10};

/// `count` of one splat, whose f_rest_i is 100 + i.
std::string trained_ply(Index count = 1, Index rest = 0) {
    std::vector<float> row = trained_row;
    for (Index i = 0; i < rest; ++i) row.push_back(float(100 + i));
    std::string bytes =
        ply_header(ply_element("vertex", count, "float", trained_names + f_rest_names(rest)));
    for (const std::string each = bytes_of_all(row); count > 0; --count) bytes += each;
    return bytes;
}

void expect_trained_row(const SplatScene& scene) {
    ASSERT_FALSE(scene.positions.empty());
    expect_close(scene.positions.back(), {1, 2, 3});
    expect_close(scene.harmonics[0], {4, 5, 6});
    EXPECT_EQ(scene.opacities.back(), 0.5f);
    expect_close(scene.scales.back(), {1, std::exp(1.0f), std::exp(-1.0f)});
    expect_close(scene.rotations.back(), {7, 8, 9, 10});
}

using SplatPly = SplatFile;

TEST_F(SplatPly, TheManualsExample) {
    const Path path = scratch.file(
        "a.ply", ply_header(ply_element("vertex", 2, "float", trained_names), "ascii") +
                     "1 2 3 0 0 0 4 0 0 0 1 0 0 0\n4 5 6 0 0 0 -4 0 0 0 1 0 0 0\n");
    std::vector<Vec3> solid;
    const SplatScene scene = read_splats(path);
    for (Index i = 0; i < scene.positions.size(); ++i)
        if (scene.opacities[i] > 0.5f) solid.push_back(scene.positions[i]);
    EXPECT_EQ(solid, (std::vector<Vec3>{{1, 2, 3}}));
}

TEST_F(SplatPly, HarmonicsOfEachDegreeAreGatheredFromTheirChannels) {
    for (const int degree : {0, 1, 2, 3, 4}) {
        const Index stored = degree * (degree + 2), kept = std::min<Index>(stored, 15);
        const SplatScene scene = read(trained_ply(2, 3 * stored));
        expect_trained_row(scene);
        EXPECT_EQ(scene.degree, std::min(degree, 3));
        ASSERT_EQ(scene.harmonics.size(), 2 * (kept + 1));
        for (Index term = 0; term < kept; ++term)
            expect_close(scene.harmonics[kept + 2 + term],
                         Vec3{0, 1, 2} * float(stored) + float(100 + term));
        EXPECT_EQ(notices.empty(), degree < 4);
    }
    EXPECT_TRUE(mentions(notices, {"degree 4", "above 3 are left out"}));
}

TEST_F(SplatPly, PropertiesComeInAnyOrderTypeAndEncoding) {
    std::vector<std::string> names = pieces(trained_ply(), "float ", "\n");
    std::vector<double> values{trained_row.begin(), trained_row.end()};
    names.emplace_back("nx");
    values.push_back(99);
    std::shuffle(names.begin(), names.end(), std::mt19937{1});
    std::shuffle(values.begin(), values.end(), std::mt19937{1});
    std::string words, text;
    for (const std::string& name : names) words += name + " ";
    for (const double value : values) text += fmt::format("{}\t", value);
    const auto elements = [&](std::string_view type) {
        return "comment C:\\scans\\\n" + ply_element("before", 1, "uchar", "a") +
               ply_element("vertex", 1, type, words) +
               ply_element("after", 1, "list uchar uchar", "b");
    };
    const std::vector<float> floats{values.begin(), values.end()};
    for (const bool big : {false, true}) {
        const char* format = big ? "binary_big_endian" : "binary_little_endian";
        expect_trained_row(
            read(ply_header(elements("double"), format) + "a" + bytes_of_all(values, big) + "\1b"));
        expect_trained_row(
            read(ply_header(elements("float"), format) + "a" + bytes_of_all(floats, big) + "\1b"));
    }
    expect_trained_row(read(ply_header(elements("float"), "ascii") + "1\n" + text + "\n1 2"));

    std::string windows = "\xef\xbb\xbf";
    for (const char letter : ply_header(elements("float")))
        windows += letter == '\n' ? "\r\n" : std::string{letter};
    expect_trained_row(read(windows + "\n" + bytes_of_all(floats) + "\1b"));
}

TEST_F(SplatPly, RowsAndLinesCrossTheBlocksThatAreRead) {
    constexpr Index count = 40'000;
    std::vector<float> numbers(14 * count);
    std::iota(numbers.begin(), numbers.end(), 0.0f);
    const std::string element = ply_element("vertex", count, "float", trained_names);
    std::string text = ply_header(element, "ascii");
    for (Index i = 0; i < count; ++i)
        text += fmt::format("{} 0 0 0 0 0 0 0 0 0 0 0 0 {}\r\n", 14 * i, 14 * i + 13);
    for (const std::string& bytes : {ply_header(element) + bytes_of_all(numbers), text}) {
        const SplatScene scene = read(bytes);
        ASSERT_EQ(scene.positions.size(), count);
        for (Index i = 0; i < count; ++i)
            ASSERT_TRUE(scene.positions[i].x == numbers[14 * i] &&
                        scene.rotations[i].w == numbers[14 * i + 13])
                << i;
    }
    EXPECT_ERROR(read(edited(text, "559999", "oops")), bad_input, "line 40018",
                 "\"oops\" is not a number");
}

TEST_F(SplatPly, ValuesThatAreNotFiniteArePassedOn) {
    const SplatScene scene =
        read(ply_header(ply_element("vertex", 2, "float", trained_names), "ascii") +
             "nan 0 0 0 0 0 inf inf -inf nan 1 0 0 0\n0 0 0 0 0 0 -inf 0 0 0 1 0 0 0\n");
    EXPECT_EQ(scene.opacities, (std::vector<float>{1, 0}));
    EXPECT_TRUE(std::isnan(scene.positions[0].x) && std::isnan(scene.scales[0].z));
    EXPECT_EQ(scene.scales[0].xy(), Vec2(INFINITY, 0));
}

TEST_F(SplatPly, TwoScalesMakeADisc) {
    expect_close(read(edited(trained_ply(), "scale_2", "other")).scales.at(0),
                 {1, std::exp(1.0f), 0});
    EXPECT_TRUE(mentions(notices, {"no scale_2", "flat discs"}));
}

TEST_F(SplatPly, ASceneMayBeEmpty) {
    EXPECT_TRUE(read(trained_ply(0)).positions.empty());
}

TEST_F(SplatPly, ProgressRisesToItsTotalAndCanCancel) {
    const Path path = scratch.file("a", trained_ply(20'000));
    std::vector<Index> steps;
    read_splats(path, {.progress = [&](Index done, Index total) {
                    EXPECT_EQ(total, 20'000U);
                    steps.push_back(done);
                }});
    EXPECT_EQ(steps, (std::vector<Index>{0, 16'384, 20'000}));
    EXPECT_THROW(read_splats(path, {.progress =
                                        [](Index done, Index) {
                                            if (done > 0) throw std::range_error{"cancelled"};
                                        }}),
                 std::range_error);
}

TEST_F(SplatPly, OtherKindsOfPlyAreNamed) {
    const std::string points = ply_element("vertex", 1, "float", "x y z red green blue");
    EXPECT_ERROR(read(ply_header(points)), bad_input, "a plain point cloud, not splats");
    EXPECT_ERROR(
        read(ply_header(points + ply_element("face", 1, "list uchar int", "vertex_indices"))),
        bad_input, "a mesh, not splats");
    EXPECT_ERROR(read(ply_header("")), bad_input, "no element \"vertex\"");
    EXPECT_ERROR(read(ply_header(points + points)), bad_input, "two elements named");
}

TEST_F(SplatPly, LiesAreRefused) {
    const std::string good = trained_ply(2, 9);
    EXPECT_ERROR(read(good.substr(0, 50)), bad_input, "cut short");
    EXPECT_ERROR(read(good.substr(0, good.size() - 1)), bad_input, "cut short", "declares 2");
    EXPECT_ERROR(read(edited(good, "vertex 2", "vertex 18446744073709551615")), bad_input,
                 "cut short");
    EXPECT_ERROR(read(edited(good, "vertex 2", "vertex 1")), bad_input, "more data than");
    EXPECT_ERROR(read(edited(good, "rot_3", "rot_4")), bad_input, "lacks the number rot_3");
    EXPECT_ERROR(read(edited(good, "f_rest_8", "other")), bad_input, "8 f_rest properties");
    EXPECT_ERROR(read(edited(good, "f_rest_8", "f_rest_9")), bad_input,
                 "lacks the number f_rest_8");
}

TEST_F(SplatPly, ASceneThatDoesNotFitInMemoryIsRefused) {
    const Index count = available_host_memory() / 28;
    const std::string header = ply_header(ply_element("vertex", count, "uchar", trained_names));
    const Path path = scratch.file("sparse", header);
    resize_file(path, header.size() + 14 * count);
    EXPECT_ERROR(read_path(path), bad_input, std::to_string(count) + " splats need", "is free");
}

/// One splat. The chunk's lower bounds are 0, and its upper ones 1, 2, 3 and so on.
std::string compressed_ply(bool is_old = false) {
    std::string names = "min_x min_y min_z min_scale_x min_scale_y min_scale_z "
                        "max_x max_y max_z max_scale_x max_scale_y max_scale_z";
    std::vector<float> bounds{0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6};
    if (!is_old) {
        names += " min_r min_g min_b max_r max_g max_b";
        bounds.insert(bounds.end(), {0, 0, 0, 7, 8, 9});
    }
    const std::vector<Uint32> words{2047U << 21 | 341 << 11 | 0,
                                    2U << 30 | 682 << 20 | 341 << 10 | 682, 1023 << 11, 0xff003366};
    return ply_header(ply_element("chunk", 1, "float", names) +
                      ply_element("vertex", 1, "uint",
                                  "packed_position packed_rotation packed_scale packed_color") +
                      (is_old ? "" : ply_element("sh", 1, "uchar", f_rest_names(9)))) +
           bytes_of_all(bounds) + bytes_of_all(words) +
           (is_old ? "" : bytes_from({0, 1, 2, 255, 4, 5, 128, 7, 8}));
}

TEST_F(SplatPly, CompressedSplatsLieBetweenTheirChunksBounds) {
    for (const bool is_old : {false, true}) {
        const SplatScene scene = read(compressed_ply(is_old));
        ASSERT_EQ(scene.harmonics.size(), is_old ? 1U : 4U);
        const float part = std::sqrt(2.0f) / 6;
        expect_close(scene.positions[0], {1, 2.0f / 3, 0});
        expect_close(scene.rotations[0], {part, -part, std::sqrt(5.0f / 6), part});
        expect_close(scene.scales[0], {1, std::exp(5.0f), 1});
        EXPECT_FLOAT_EQ(scene.opacities[0], 0.4f);
        expect_close(scene.harmonics[0] * 0.2820947918f + 0.5f,
                     is_old ? Vec3{1, 0, 0.2f} : Vec3{7, 0, 1.8f});
        if (!is_old) expect_close(scene.harmonics[1], {-4, 4, 1.0f / 64});
    }
}

TEST_F(SplatPly, CompressedCountsMustAgree) {
    const std::string good = compressed_ply();
    EXPECT_ERROR(read(edited(good, "chunk 1", "chunk 0")), bad_input,
                 "need 1 of the element \"chunk\"");
    EXPECT_ERROR(read(edited(good, "sh 1", "sh 2") + "123456789"), bad_input,
                 "1 splats, and harmonics for 2");
    EXPECT_ERROR(read(edited(good, "uint packed_color", "int packed_color")), bad_input,
                 "not a uint");
    EXPECT_ERROR(read(good.substr(0, good.size() - 1)), bad_input, "cut short", "\"sh\"");
}

} // namespace
} // namespace baton::test
