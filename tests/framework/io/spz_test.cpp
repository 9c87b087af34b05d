#include "splat_files.hpp"

#include <cmath>

namespace baton::test {
namespace {

/// A frame of one block, which is stored as it is.
std::string zstd_frame(const std::string& bytes) {
    return "\x28\xb5\x2f\xfd\x20" + low_bytes(bytes.size(), 1) +
           low_bytes(bytes.size() << 3 | 1, 3) + bytes;
}

/// One splat, at (1, -2, 0.5) in the file's axes. Its higher terms are all (0.5, 0, -1).
struct Spz {
    int version = 3, degree = 3, flags = 0;
    Index count = 1;

    std::vector<std::string> arrays() const {
        std::string higher;
        for (int i = 0; i < degree * (degree + 2); ++i) higher += bytes_from({192, 128, 0});
        return {version == 1 ? bytes_of_all(std::vector<Uint16>{0x3c00, 0xc000, 0x3800})
                             : low_bytes(4096, 3) + low_bytes(Index(-8192), 3) + low_bytes(2048, 3),
                bytes_from({51}),
                bytes_from({255, 0, 51}),
                bytes_from({160, 176, 144}),
                version < 3 ? bytes_from({153, 76, 166})
                            : low_bytes(3U << 30 | 145 << 20 | (512 | 289) << 10 | 217, 4),
                higher};
    }

    /// Before any gzip.
    std::string bytes() const {
        std::string start = "NGSP" + low_bytes(version, 4) + low_bytes(count, 4) +
                            bytes_from({degree, 12, flags}),
                    body;
        const int streams = version < 4 ? 0 : 5 + (degree > 0);
        start += low_bytes(streams, 1);
        if (version >= 4) start += low_bytes(32, 8) + low_bytes(0, 8);
        for (const std::string& array : arrays()) {
            if (array.empty()) continue;
            body += version < 4 ? array : zstd_frame(array);
            if (version >= 4)
                start +=
                    low_bytes(zstd_frame(array).size(), 8) + low_bytes(array.size() * count, 8);
        }
        return start + body;
    }
};

class SpzFile : public SplatFile, public testing::WithParamInterface<int> {
protected:
    std::string gzip(const std::string& bytes) const {
        return run_process({"gzip", "-c", scratch.file("plain", bytes)}).output;
    }
    std::string packed(const Spz& spz) const {
        return spz.version < 4 ? gzip(spz.bytes()) : spz.bytes();
    }
};

class SpzVersion : public SpzFile {
    void SetUp() override {
        if (lacks("libzstd-dev", packed({GetParam()}))) GTEST_SKIP() << "this build lacks libzstd";
    }
};

TEST_P(SpzVersion, IsTurnedIntoThePlysAxes) {
    const SplatScene scene = read(packed({GetParam()}));
    ASSERT_EQ(scene.harmonics.size(), 16U);
    expect_close(scene.positions[0], {1, 2, -0.5f});
    EXPECT_FLOAT_EQ(scene.opacities[0], 0.2f);
    expect_close(scene.scales[0], {1, std::exp(1.0f), std::exp(-1.0f)});
    expect_close(scene.rotations[0], {std::sqrt(0.71f), 0.2f, 0.4f, -0.3f}, 0.004f);
    expect_close(scene.harmonics[0] * 0.15f, {0.5f, -0.5f, -0.3f});
    EXPECT_FALSE(scene.antialiased);

    // Each term must give the same colour from the turned direction.
    const auto basis = [](float x, float y, float z) {
        const float xx = x * x, yy = y * y, zz = z * z;
        return std::array{1.0f,
                          y,
                          z,
                          x,
                          x * y,
                          y * z,
                          2 * zz - xx - yy,
                          x * z,
                          xx - yy,
                          y * (3 * xx - yy),
                          x * y * z,
                          y * (4 * zz - xx - yy),
                          z * (2 * zz - 3 * xx - 3 * yy),
                          x * (4 * zz - xx - yy),
                          z * (xx - yy),
                          x * (xx - 3 * yy)};
    };
    for (Index k = 1; k < 16; ++k)
        expect_close(scene.harmonics[k] * basis(1, -2, -3)[k],
                     Vec3{0.5f, 0, -1} * basis(1, 2, 3)[k]);
}

TEST_P(SpzVersion, HasItsFlagsAndDegrees) {
    const SplatScene plain = read(packed({GetParam(), 0, 1}));
    EXPECT_TRUE(plain.antialiased);
    EXPECT_EQ(plain.harmonics.size(), 1U);
    EXPECT_EQ(notices, "");
    EXPECT_EQ(read(packed({GetParam(), 4, 2})).harmonics, read(packed({GetParam()})).harmonics);
    EXPECT_TRUE(mentions(notices, {"degree 4", "extensions"}));
}

TEST_P(SpzVersion, IsRefusedWhereverItIsCutShort) {
    const std::string whole = packed({GetParam()});
    const Index trailer = GetParam() < 4 ? 10 : 0; // The data is whole before gzip's last bytes.
    for (Index size = 4; size < whole.size() - trailer; size += 3)
        EXPECT_ERROR(read(whole.substr(0, size)), bad_input, "cut short") << size;
}

INSTANTIATE_TEST_SUITE_P(Each, SpzVersion, testing::Values(1, 2, 3, 4));

TEST_F(SpzFile, HeadersThatCannotBeTrueAreRefused) {
    EXPECT_ERROR(read(packed({5})), bad_input, ".spz version 5", "1 to 4");
    EXPECT_ERROR(read(packed({.degree = 5})), bad_input, "degree 5");
    EXPECT_ERROR(read(gzip(edited(Spz{}.bytes(), "\3\14", "\3\40"))), bad_input,
                 "32 bits of fraction");
    EXPECT_ERROR(read(packed({.count = 4'000'000'000})), bad_input, "cut short",
                 "4000000000 splats");
    EXPECT_ERROR(read(gzip(Spz{}.bytes() + std::string(1 << 20, 0))), bad_input, "more data than");
    EXPECT_ERROR(read(gzip("ply\n")), bad_input, "gzipped, but not a .spz");
    EXPECT_ERROR(read(gzip(Spz{4}.bytes())), bad_input, "gzipped, as version 4 is not");
    std::string damaged = packed({});
    damaged[damaged.size() - 6] ^= 1;
    EXPECT_ERROR(read(damaged), bad_input, "gzip data is damaged");
}

TEST_F(SpzFile, StreamsMustBeWhatTheHeaderSays) {
    const std::string good = Spz{4}.bytes();
    const auto with = [&](Index at, int byte) {
        return std::string{good}.replace(at, 1, 1, char(byte));
    };
    EXPECT_ERROR(read(with(15, 5)), bad_input, "5 streams", "need 6");
    EXPECT_ERROR(read(with(8, 2)), bad_input, "stream 0 has 9 bytes", "2 splats need 18");
    EXPECT_ERROR(read(with(39, 255)), bad_input, "cut short");
    EXPECT_ERROR(read(packed({4, 3, 0, 50'000'000})), bad_input, "unpack to 3.03 GiB",
                 "no real scene");
    if (lacks("libzstd-dev", good)) GTEST_SKIP() << "this build lacks libzstd";
    EXPECT_ERROR(read(packed({4, 3, 0, 2})), bad_input, "the 18 bytes", "it has fewer");
    EXPECT_ERROR(read(with(128 + 5, 200)), bad_input, "does not unpack to the 9 bytes");
}

} // namespace
} // namespace baton::test
