// Raw volumes, and the sample run on them as a user would.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/io/raw_volume.hpp>

#include <algorithm>
#include <framework/io/volumes.hpp>

namespace baton::test {
namespace {

using Words = std::vector<std::string>;

class VolumeFiles : public testing::Test {
protected:
    template <class T> RawVolume read(const std::vector<T>& numbers, const char* type, bool big) {
        std::string bytes{reinterpret_cast<const char*>(numbers.data()),
                          numbers.size() * sizeof(T)};
        for (auto at = bytes.begin(); big && at != bytes.end(); at += sizeof(T))
            std::reverse(at, at + sizeof(T));
        return read_raw_volume(scratch.file("a.raw", bytes), {{2, 2, 2}, type, big});
    }

    template <class T> void expect_ramp(const char* type, T low, T step) {
        std::vector<T> numbers;
        for (const int i : {4, 0, 1, 2, 3, 8, 6, 7}) numbers.push_back(T(low + T(i) * step));
        for (const bool big : {false, true}) {
            const RawVolume volume = read(numbers, type, big);
            EXPECT_EQ(volume.values,
                      (std::vector<float>{0.5f, 0, 0.125f, 0.25f, 0.375f, 1, 0.75f, 0.875f}))
                << type;
            EXPECT_EQ(volume.low, double(low)) << type;
        }
    }

    ProcessResult run(Words words) const {
        words.insert(words.begin(), {"volume", "--headless", "--size", "96x64", "--frames", "2"});
        return run_baton(scratch, words);
    }

    std::string picture(Words words) const {
        words.insert(words.end(), {"--screenshot", "a.png"});
        const ProcessResult result = run(words);
        EXPECT_EQ(result.status, 0) << result.errors;
        return contents(scratch / "a.png");
    }

    void expect_refusal(const Words& words, std::initializer_list<std::string_view> said) const {
        const ProcessResult result = run(words);
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, said));
    }

    Scratch scratch;
};

TEST_F(VolumeFiles, EveryTypeReadsInBothByteOrders) {
    expect_ramp<Uint8>("uint8", 3, 30);
    expect_ramp<Int8>("int8", -100, 15);
    expect_ramp<Uint16>("uint16", 7, 8000);
    expect_ramp<Int16>("int16", -1024, 500);
    expect_ramp<Uint32>("uint32", 4'000'000'000, 1);
    expect_ramp<Int32>("int32", -70000, 20000);
    expect_ramp<float>("float32", -1, 0.5f);
    expect_ramp<double>("float64", 1e12, 0.25);
}

TEST_F(VolumeFiles, OddNumbersHaveAPlace) {
    const RawVolume holed =
        read<double>({NAN, INFINITY, -1e308, 1e308, 0, 0, 0, 0}, "float64", false);
    EXPECT_EQ(holed.not_finite, 2u);
    EXPECT_EQ(holed.values, (std::vector<float>{0, 0, 0, 1, 0.5f, 0.5f, 0.5f, 0.5f}));
    EXPECT_EQ(read(std::vector<float>(8, 5), "float32", false).values[0], 1);
    EXPECT_EQ(read(std::vector<float>(8, 0), "float32", false).values[0], 0);
    EXPECT_ERROR(read(std::vector<float>(8, NAN), "float32", false), bad_input, "finite");
}

TEST_F(VolumeFiles, ASizeThatContradictsTheExtentGetsBothNumbers) {
    scratch.file("a.raw", std::string(1024, 'a'));
    expect_refusal({"--input", "a.raw", "--extent", "8x8x8"}, {"1024 bytes", "512", "16 bits"});
    expect_refusal({"--input", "a.raw", "--extent", "8x8x9", "--type", "int16"}, {"1024", "1152"});
}

TEST_F(VolumeFiles, BadFlagsAreRefused) {
    scratch.file("a.raw", "12345678");
    expect_refusal({"--input", "a.raw"}, {"--extent"});
    expect_refusal({"--input", "b.raw"}, {"No such file"});
    expect_refusal({"--extent", "2x2x2"}, {"--input"});
    expect_refusal({"--input", "a.raw", "--extent", "4x2"}, {"three whole numbers"});
    expect_refusal({"--input", "a.raw", "--extent", "4294967296x4294967296x2"}, {"2048"});
    expect_refusal({"--input", "a.raw", "--extent", "2x2x2", "--spacing", "1x0x1"}, {"--spacing"});
    expect_refusal({"--transfer", "none"}, {"ember"});
}

TEST_F(VolumeFiles, AFileIsShownAlikeByItsNameOrByFlags) {
    const std::string voxels = std::string(30, '\0') + std::string(75, 'a');
    scratch.file("a.raw", voxels);
    scratch.file("Block_3x5x7_UINT8.raw", voxels);
    const std::string named = picture({"--input", "Block_3x5x7_UINT8.raw"});
    EXPECT_TRUE(named == picture({"--input", "a.raw", "--extent", "3x5x7"}));
    EXPECT_FALSE(named == picture({"--input", "a.raw", "--extent", "3x5x7", "--density", "0"}));
}

TEST_F(VolumeFiles, FlagsThatAFileHasNoUseForGetANotice) {
    scratch.file("a_2x2x2.raw", "12345678");
    for (const char* sample : {"volume", "isosurface"}) {
        const ProcessResult result =
            run_baton(scratch, {sample, "--headless", "--frames", "0", "--input", "a_2x2x2.raw",
                                "--grid", "9", "--speed", "2"});
        EXPECT_EQ(result.status, 0);
        EXPECT_TRUE(mentions(result.errors, {"a_2x2x2.raw", "grid and speed are not used"}));
    }
}

TEST_F(VolumeFiles, WithoutOneTheRingEvolves) {
    EXPECT_FALSE(picture({"--speed", "0"}) == picture({"--speed", "10"}));
}

TEST_F(VolumeFiles, APixelBufferGivesTheSamePicture) {
    EXPECT_EQ(picture({"--grid", "16", "--pixel-buffer"}), picture({"--grid", "16"}));
}

TEST_F(VolumeFiles, AFewOutliersAreIgnoredUnlessARawFileHasItsOwnScale) {
    std::vector<float> numbers(32 * 32 * 32);
    for (Index i = 0; i < numbers.size(); ++i) numbers[i] = float(i % 32);
    const auto picture_of = [&](Words words) {
        words.insert(words.end(),
                     {"--input", scratch.file("a_32x32x32_float32.raw", bytes_of_all(numbers))});
        return picture(words);
    };
    const std::string clean = picture_of({});
    numbers[31] = 1e30f;
    numbers[0] = -1e9f;
    EXPECT_EQ(picture_of({}), clean);
    EXPECT_NE(picture_of({"--transfer", "tissue"}), clean);
    EXPECT_EQ(picture_of({"--transfer", "tissue", "--range", "-0:31"}), clean);
    EXPECT_TRUE(mentions(run({"--range", "3:1"}).errors, {"--range", "rise"}));
}

} // namespace
} // namespace baton::test
