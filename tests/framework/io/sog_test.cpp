#include "splat_files.hpp"

#include <zlib.h>

#include <cmath>
#include <map>

namespace baton::test {
namespace {

/// A lossless WebP whose prefix codes give every byte 8 bits.
std::string plain_webp(Index width, Index height, const std::string& rgba) {
    std::string stream;
    Index used = 0;
    const auto put = [&](Index value, int bits) {
        for (int i = 0; i < bits; ++i, ++used) {
            if (used % 8 == 0) stream += '\0';
            stream.back() = char(stream.back() | (value >> i & 1) << used % 8);
        }
    };
    put(0x2f | (width - 1) << 8 | (height - 1) << 22 | Index{1} << 36, 40);
    put(0, 3); // No transform, colour cache or meta codes.
    for (int channel = 0; channel < 4; ++channel) {
        put(8 << 1, 5);          // Twelve lengths of lengths follow,
        put(Index{1} << 33, 36); // of which only that of 8 is used,
        put(7 | 254 << 4, 12);   // for 256 symbols.
    }
    put(1, 4); // One distance.
    for (Index pixel = 0; pixel < rgba.size(); pixel += 4)
        for (const Index channel : {1, 0, 2, 3})
            for (int bit = 7; bit >= 0; --bit) put(Uint8(rgba[pixel + channel]) >> bit, 1);
    stream.resize(stream.size() + stream.size() % 2);
    return "RIFF" + low_bytes(stream.size() + 12, 4) + "WEBPVP8L" + low_bytes(stream.size(), 4) +
           stream;
}

std::string one_pixel(std::initializer_list<int> rgba) {
    return plain_webp(1, 1, bytes_from(rgba));
}

using SogFiles = std::map<std::string, std::string>;

/// Stored without compression. Each entry claims `extra` more bytes than it has.
std::string zip_of(const SogFiles& files, const std::string& folder = "", Index extra = 0) {
    std::string entries, directory;
    for (const auto& [file, bytes] : files) {
        const std::string name = folder + file;
        const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        const std::string facts =
            fmt::format("{}{}{}{}{}{}", low_bytes(20, 8), low_bytes(0, 2), low_bytes(sum, 4),
                        low_bytes(bytes.size(), 4), low_bytes(bytes.size() + extra, 4),
                        low_bytes(name.size(), 4));
        directory += fmt::format("PK\1\2{}{}{}{}{}", low_bytes(20, 2), facts, std::string(10, 0),
                                 low_bytes(entries.size(), 4), name);
        entries += fmt::format("PK\3\4{}{}{}", facts, name, bytes);
    }
    return entries + directory + "PK\5\6" + low_bytes(0, 4) + low_bytes(files.size(), 2) +
           low_bytes(files.size(), 2) + low_bytes(directory.size(), 4) +
           low_bytes(entries.size(), 6);
}

/// One splat of degree 1. Entry i of each codebook is i / 100, and the label is 65.
SogFiles small_sog() {
    std::string book = "\"codebook\": [null";
    for (int i = 1; i < 256; ++i) book += fmt::format(",{}", i / 100.0);
    std::string palette(4 * 192 * 2, 0);
    palette.replace(4 * 65 * 3, 12, bytes_from({1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 0, 0}));
    return {{"meta.json", fmt::format(R"({{"version": 2, "count": 1, "antialias": true,
                "means": {{"mins": [-1, 0, 0], "maxs": [1, 2, 65.535], "files": ["1", "2"]}},
                "quats": {{"files": ["3"]}}, "scales": {{{0}], "files": ["4"]}},
                "sh0": {{{0}], "files": ["5"]}},
                "shN": {{"count": 66, "bands": 1, {0}], "files": ["6", "7"]}}}})",
                                      book)},
            {"1", one_pixel({0, 255, 2, 255})},
            {"2", one_pixel({0, 255, 1, 255})},
            {"3", one_pixel({153, 102, 204, 253})},
            {"4", one_pixel({10, 20, 30, 255})},
            {"5", one_pixel({40, 50, 60, 51})},
            {"6", plain_webp(192, 2, palette)},
            {"7", one_pixel({65, 0, 0, 255})}};
}

class SogFile : public SplatFile {
protected:
    void SetUp() override {
        for (const auto& [name, bytes] : files) scratch.file(name, bytes);
        if (lacks("libwebp-dev", files["meta.json"])) GTEST_SKIP() << "this build lacks libwebp";
    }
    void read_meta(std::string_view old, std::string_view with) {
        read(edited(files["meta.json"], old, with));
    }
    void read_image(const char* name, const std::string& bytes) {
        scratch.file("other", bytes);
        read_meta(fmt::format("\"{}\"", name), "\"other\"");
    }

    static void expect_small_sog(const SplatScene& scene) {
        ASSERT_EQ(scene.harmonics.size(), 4U);
        const float fifth = 0.2f / std::sqrt(2.0f);
        expect_close(scene.positions[0], {-std::expm1(1.0f), std::expm1(2.0f), std::expm1(0.258f)});
        expect_close(scene.rotations[0], {fifth, std::sqrt(0.78f), -fifth, 3 * fifth});
        expect_close(scene.scales[0], exp(Vec3{0.1f, 0.2f, 0.3f}));
        EXPECT_FLOAT_EQ(scene.opacities[0], 0.2f);
        expect_close(scene.harmonics[0], {0.4f, 0.5f, 0.6f});
        expect_close(scene.harmonics[2], {0.04f, 0.05f, 0.06f});
        EXPECT_TRUE(std::isnan(scene.harmonics[3].z));
        EXPECT_TRUE(scene.antialiased);
    }

    SogFiles files = small_sog();
};

TEST_F(SogFile, IsReadFromItsFolderOrItsMetaJson) {
    expect_small_sog(read_path(scratch.path()));
    expect_small_sog(read_path(scratch / "meta.json"));
    expect_small_sog(
        read("\xef\xbb\xbf" + edited(files["meta.json"], R"("count": 66, "bands": 1,)", "")));
    EXPECT_EQ(read(edited(files["meta.json"], "shN", "other")).harmonics.size(), 1U);
    EXPECT_ERROR(read_path(scratch / "1"), bad_input, "one image of a SOG");
}

TEST_F(SogFile, FaultsInMetaJsonAreNamed) {
    EXPECT_ERROR(read("{}"), bad_input, "not the meta.json of a SOG");
    EXPECT_ERROR(read("{\n\"version\": "), bad_input, "not valid JSON", "line 2");
    EXPECT_ERROR(read_meta("\"version\": 2", "\"version\": 3"), bad_input, "SOG version 3");
    EXPECT_ERROR(read_meta("\"version\": 2,", ""), bad_input, "SOG version 1");
    EXPECT_ERROR(read_meta("\"count\": 1", "\"count\": -1"), bad_input,
                 "count must be a whole number");
    EXPECT_ERROR(read_meta("[-1, 0, 0]", "[-1, 0]"), bad_input, "means.mins must be an array of 3");
    EXPECT_ERROR(read_meta("null,", ""), bad_input, "scales.codebook must be an array of 256");
    EXPECT_ERROR(read_meta("\"bands\": 1", "\"bands\": 2"), bad_input, "192 pixels wide");
    EXPECT_ERROR(read_meta("\"count\": 66", "\"count\": 129"), bad_input, "shN.count", "1 to 128");
    EXPECT_ERROR(read_meta("\"count\": 66", "\"count\": 65"), bad_input, "label 65", "65 entries");
    EXPECT_ERROR(read_meta("\"3\"", "\"absent\""), bad_input, "absent", "No such file");
}

TEST_F(SogFile, NamesCannotLeaveTheFolder) {
    for (const std::string& name : {"../" + scratch.path().filename().string() + "/3",
                                    (scratch / "3").string(), std::string{"3\\u0000"}})
        EXPECT_ERROR(read_meta("\"3\"", '"' + name + '"'), bad_input,
                     "quats.files[0] must name a file within");
}

TEST_F(SogFile, FaultsInImagesAreNamed) {
    EXPECT_ERROR(read_meta("\"count\": 1", "\"count\": 200000000"), bad_input, "is 1x1",
                 "200000000 to");
    EXPECT_ERROR(read_image("3", plain_webp(16000, 16000, "")), bad_input, "other",
                 "is 16000x16000");
    EXPECT_ERROR(read_image("3", "text"), bad_input, "not a WebP");
    EXPECT_ERROR(read_image("6", files["6"].substr(0, 900)), bad_input, "damaged or cut short");
    EXPECT_ERROR(read_image("3", one_pixel({0, 0, 0, 251})), bad_input, "alpha 251");
    const std::string lossy = bytes_from({0x10, 0, 0, 0x9d, 1, 0x2a, 1, 0, 1, 0});
    EXPECT_ERROR(read_image("3", "RIFF" + low_bytes(22, 4) + "WEBPVP8 " + low_bytes(10, 4) + lossy),
                 bad_input, "lossy");

    for (const char* name : {"1", "2", "3", "4", "5", "7"})
        scratch.file(name, plain_webp(10000, 10000, ""));
    EXPECT_ERROR(read_meta("\"count\": 1", "\"count\": 100000000"), bad_input, "no real scene");
}

TEST_F(SogFile, IsReadFromAZip) {
    const std::string zip = zip_of(files);
    if (lacks("libzip-dev", zip)) GTEST_SKIP() << "this build lacks libzip";
    expect_small_sog(read(zip));
    expect_small_sog(read(zip_of(files, "a/b/")));

    EXPECT_ERROR(read(zip.substr(0, zip.size() / 2)), bad_input, "damaged or cut short");
    EXPECT_ERROR(read(edited(zip, "65.535", "65.536")), bad_input, "meta.json", "damaged");
    EXPECT_ERROR(read(zip_of(files, "", 1 << 30)), bad_input, "larger than the limit of 4 MiB");
    EXPECT_ERROR(read(zip_of(files, "", Index(-1))), bad_input, "more data than the zip declares");
    EXPECT_ERROR(read(zip_of({{"a.ply", ""}})), bad_input, "0 files called meta.json");
    EXPECT_ERROR(read(zip_of({{"a/meta.json", ""}, {"b/meta.json", ""}})), bad_input,
                 "2 files called");
    files.erase("4");
    EXPECT_ERROR(read(zip_of(files)), bad_input, "scene/4", "not in the zip");
}

} // namespace
} // namespace baton::test
