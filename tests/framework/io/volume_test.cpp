#include "volumes.hpp"

#include <numeric>

namespace baton::test {
namespace {

struct Nifti {
    std::vector<Int16> sides{3, 2, 3, 4, 1, 1, 1, 1};
    Int16 type = 4;
    std::vector<float> scaling{0, 0};
    /// The rows of the sform.
    std::vector<float> matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    bool big_endian = false;

    std::string header() const {
        std::string bytes(352, '\0');
        const auto put = [&](Index offset, const auto& numbers) {
            const std::string part = bytes_of_all(numbers, big_endian);
            bytes.replace(offset, part.size(), part);
        };
        put(0, std::vector{348});
        put(40, sides);
        put(70, std::vector<Int16>{type, 16});
        put(76, std::vector<float>{1, 1, 1, 1, 1, 1, 1, 1, 352});
        put(112, scaling);
        put(254, std::vector<Int16>{1});
        put(280, matrix);
        return bytes.replace(344, 3, "n+1");
    }
};

/// Each file's voxels count from 0 to 23, over 2x3x4.
class VolumeHeaders : public testing::Test {
protected:
    void SetUp() override {
        if (!reads_volume_headers()) GTEST_SKIP() << "this build lacks libnifti2 or Teem";
        std::iota(counts.begin(), counts.end(), Int16{0});
    }

    Volume read(const std::string& bytes) {
        return read_volume(scratch.file("a", bytes),
                           {.notify = [&](auto text) { notices += text; }});
    }
    std::string gzipped(const std::string& bytes) const {
        return run_process({"gzip", "-c", scratch.file("plain", bytes)}).output;
    }

    /// Each voxel must be where the file's own steps put its number.
    static void expect_in_place(const Volume& volume, DVec3 origin, std::array<DVec3, 3> steps) {
        const auto along = [](const std::array<DVec3, 3>& axes, Index i, const Extent& extent) {
            const Index row = i / extent.width, slice = row / extent.height;
            return axes[0] * double(i % extent.width) + axes[1] * double(row % extent.height) +
                   axes[2] * double(slice);
        };
        ASSERT_EQ(volume.values.size(), 24U);
        for (Index i = 0; i < 24; ++i)
            EXPECT_EQ(volume.place.origin + along(volume.place.steps, i, volume.extent),
                      origin + along(steps, Index(std::lround(23 * volume.values[i])), {2, 3, 4}));
    }

    Scratch scratch;
    std::vector<Int16> counts = std::vector<Int16>(24);
    std::string notices;
    const std::string nrrd = "NRRD0004\ntype: short\ndimension: 3\nsizes: 2 3 4\nendian: little\n";
};

TEST_F(VolumeHeaders, NiftiIsScaledAndTurnedUpright) {
    for (const bool big : {false, true}) {
        // Sagittal: its axes run down, to the back and to the right.
        const Nifti file{.scaling = {2, -10},
                         .matrix = {0, 0, 3, 7, 0, -2, 0, 8, -1, 0, 0, 9},
                         .big_endian = big};
        const std::string bytes = file.header() + bytes_of_all(counts, big);
        const Volume volume = read(big ? gzipped(bytes) : bytes);
        EXPECT_EQ(std::pair(volume.low, volume.high), std::pair(-10.0, 36.0));
        EXPECT_EQ(volume.place.steps, (std::array<DVec3, 3>{{{-3, 0, 0}, {0, 0, 1}, {0, 2, 0}}}));
        expect_in_place(volume, {7, 8, 9}, {{{0, 0, -1}, {0, -2, 0}, {3, 0, 0}}});
    }
}

TEST_F(VolumeHeaders, NiftiMayBeAPairOrASeries) {
    const std::string numbers = bytes_of_all(counts);
    std::string header = Nifti{}.header().replace(344, 3, "ni1").replace(108, 4, 4, '\0');
    scratch.file("a.img", numbers);
    EXPECT_EQ(read_volume(scratch.file("a.hdr", header.substr(0, 348))).high, 23);
    EXPECT_EQ(read(Nifti{.sides = {4, 2, 3, 2, 2, 1, 1, 1}}.header() + numbers).high, 11);
    EXPECT_TRUE(mentions(notices, {"2 volumes"}));
}

TEST_F(VolumeHeaders, NrrdIsAttachedOrDetachedAndRawOrGzipped) {
    const std::string numbers = bytes_of_all(counts),
                      header = nrrd + "space: LPS\nspace origin: (7,8,9)\n"
                                      "space directions: (1,0,0) (0,2,0) (0,0,3)\n";
    scratch.file("a.raw", numbers);
    scratch.file("a.raw.gz", gzipped(numbers));
    for (const std::string& rest :
         {"encoding: raw\n\n" + numbers, "encoding: gzip\n\n" + gzipped(numbers),
          std::string{"encoding: raw\r\ndata file: a.raw\r\n"},
          std::string{"encoding: gz\ndatafile: ./a.raw.gz\n"}}) {
        const Volume volume = read(header + rest);
        EXPECT_EQ(volume.place.steps, (std::array<DVec3, 3>{{{1, 0, 0}, {0, 0, 3}, {0, -2, 0}}}));
        expect_in_place(volume, {7, 8, 9}, {{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}});
    }
    const Volume plain = read(nrrd + "spacings: 1 2 3\nencoding: raw\n\n" + numbers);
    EXPECT_EQ(plain.extent, (Extent{2, 3, 4}));
    expect_in_place(plain, {}, {{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}});
}

TEST_F(VolumeHeaders, OneThatLiesIsRefused) {
    const std::string numbers = bytes_of_all(counts),
                      huge = Nifti{.sides = {3, 1024, 1024, 1024, 1, 1, 1, 1}}.header(),
                      huge_nrrd = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1024 1024 1024\n";
    const std::array files{huge + numbers, gzipped(huge + numbers),
                           gzipped(Nifti{}.header() + numbers.substr(1)),
                           huge_nrrd + "encoding: raw\n\n" + numbers,
                           huge_nrrd + "encoding: gzip\n\n" + gzipped(numbers)};
    for (const std::string& bytes : files) EXPECT_ERROR(read(bytes), bad_input, "cut short");
    std::string damaged = gzipped(Nifti{}.header() + numbers);
    damaged[damaged.size() - 6] ^= 1;
    EXPECT_ERROR(read(damaged), bad_input, "damaged");
    EXPECT_ERROR(read(Nifti{.matrix = std::vector<float>(12)}.header() + numbers), bad_input,
                 "no volume");
    EXPECT_ERROR(read(Nifti{.type = 128}.header() + numbers), bad_input, "rgb24");
    EXPECT_ERROR(read(nrrd + "encoding: raw\ndata file: absent.raw\n"), bad_input, "absent.raw");
    EXPECT_ERROR(read(nrrd + "encoding: raw\ndata file: a%d%s 1 4 1\n"), bad_input,
                 "several files");
}

TEST_F(VolumeHeaders, BytesThatAreLeftOverGetANotice) {
    const std::string numbers = bytes_of_all(counts), too_many = numbers + "more";
    for (const std::string& header :
         {Nifti{}.header().replace(108, 4, 4, '\0'), nrrd + "encoding: raw\n\n"}) {
        notices.clear();
        EXPECT_EQ(read(header + numbers).high, 23);
        EXPECT_EQ(notices, "");
        read(header + too_many);
        EXPECT_TRUE(mentions(notices, {"more bytes"}));
    }
}

TEST_F(VolumeHeaders, NrrdsOtherWaysToPlaceItsAxes) {
    const std::string rest = "encoding: raw\ndata file: 50% a.raw\n";
    const Path data = scratch.file("50% a.raw", bytes_of_all(counts));
    const Volume volume = read(nrrd + "axis mins: 0 0 10\naxis maxs: 4 3 22\n" + rest);
    expect_in_place(volume, {1, 0.5, 11.5}, {{{2, 0, 0}, {0, 1, 0}, {0, 0, 3}}});
    EXPECT_EQ(volume.data_file, data);
    EXPECT_ERROR(read(nrrd + "kinds: time domain domain\n" + rest), bad_input, "axis 0", "slice");
}

TEST_F(VolumeHeaders, OtherFormatsAreNamedWithAWayToConvert) {
    EXPECT_ERROR(read(std::string(128, '\0') + "DICM"), bad_input, "DICOM", "dcm2niix");
    EXPECT_ERROR(read("ObjectType = Image\nNDims = 3\n"), bad_input, "MetaImage", "SimpleITK");
    EXPECT_ERROR(read("# vtk DataFile Version 3.0\n"), bad_input, "VTK", "SimpleITK");
}

TEST_F(VolumeHeaders, PublicFiles) {
    const Path brain = data_file("volumes/bet.nii.gz");
    SKIP_WITHOUT_FILE(brain);
    const Volume scan = read_volume(brain);
    EXPECT_EQ(scan.extent, (Extent{142, 142, 178}));
    EXPECT_EQ(std::ranges::count_if(scan.values, [](float value) { return value > 0; }), 1517964);
    const Volume ball = read_volume(data_file("volumes/BallBinary30x30x30.nrrd"));
    EXPECT_EQ(ball.high, 257);
    EXPECT_EQ(std::ranges::count(ball.values, 1.0f), 14328);
}

} // namespace
} // namespace baton::test
