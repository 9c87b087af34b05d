#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/io/photo.hpp>
#include <baton/kernel/random.hpp>

#include <zlib.h>

#include <algorithm>
#include <map>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

Uint32 crc_of(std::string_view bytes) {
    return Uint32(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// The CRC of its samples, in big-endian order.
Uint32 crc_of(const Photo& photo) {
    std::string bytes{reinterpret_cast<const char*>(photo.bytes().data()), photo.bytes().size()};
    for (Index i = 0; photo.deep() && i < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
    return crc_of(bytes);
}

const std::vector<Rgba8>& pixels_of(const Photo& photo) {
    return std::get<std::vector<Rgba8>>(photo.pixels);
}

void expect_mean(const Photo& photo, DVec3 expected, double slack) {
    DVec3 sum{};
    for (const Rgba8 pixel : pixels_of(photo)) sum += DVec3(Vec4(pixel).xyz());
    for (int i = 0; i < 3; ++i)
        EXPECT_NEAR(255 * sum[i] / double(photo.extent.count()), expected[i], slack);
}

double mean_difference(const Photo& a, const Photo& b) {
    double sum = 0;
    for (Index i = 0; i < a.bytes().size(); ++i)
        sum += std::abs(int(a.bytes()[i]) - int(b.bytes()[i]));
    return sum / double(3 * a.extent.count());
}

Photo noise(const Extent& extent) {
    Random random{3};
    std::vector<Rgba8> pixels(extent.count());
    for (Rgba8& pixel : pixels)
        pixel = {random.uniform(), random.uniform(), random.uniform(), 1.0f};
    return {extent, pixels};
}

std::string big_endian(Uint32 number) {
    return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

class Photos : public testing::Test {
protected:
    Photo through(const char* name, const Photo& photo) {
        write_photo(scratch / name, photo, {.notify = [&](auto text) { notices += text; }});
        return read_photo(scratch / name);
    }
    std::string bytes_of(const char* name, const Photo& photo) {
        through(name, photo);
        return contents(scratch / name);
    }

    Scratch scratch;
    std::string notices;
};

TEST_F(Photos, EveryKindOfPngHasItsPublishedPixelsAndKeepsThem) {
    SKIP_WITHOUT_FILE(data_file("png"));
    const std::map<std::string, Uint32> published{
        {"basi0g01", 0x0da28714}, {"basi2c16", 0x713936a2}, {"basi3p04", 0x671f880f},
        {"basi4a08", 0x905d5b60}, {"basi6a08", 0xa74df32c}, {"basn0g01", 0x0da28714},
        {"basn0g02", 0x2e3fe285}, {"basn0g04", 0x8d0f641b}, {"basn0g08", 0xc395683c},
        {"basn0g16", 0x055881e9}, {"basn2c08", 0x2fb54036}, {"basn2c16", 0x713936a2},
        {"basn3p01", 0x4d8431a4}, {"basn3p02", 0xe4dbb6bc}, {"basn3p04", 0x671f880f},
        {"basn3p08", 0x39528682}, {"basn4a08", 0x905d5b60}, {"basn4a16", 0xe533d52d},
        {"basn6a08", 0xa74df32c}, {"basn6a16", 0x632e0a2a}, {"s01n3p01", 0x9f62cde3},
        {"s03i3p01", 0xf53615d1}, {"s07n3p02", 0xf3a27b20}, {"s09i3p02", 0x44d29bb4},
        {"s33i3p04", 0xd001d86b}, {"s39n3p04", 0x5cb9f129}, {"tbbn0g04", 0x5c8eaf83},
        {"tbbn2c16", 0xdbfe830f}, {"tbbn3p08", 0x9d56cd67}, {"tbrn2c08", 0x0370ef89},
        {"tbwn0g16", 0x4cac859f}, {"tm3n3p02", 0xe7daa7f5}};
    for (const auto& [name, crc] : published) {
        const Photo photo = read_photo(data_file("png") / (name + ".png"));
        const Photo again = through("again.png", photo);
        EXPECT_EQ(photo.deep(), name.ends_with("16")) << name;
        EXPECT_EQ(crc_of(photo), crc) << name;
        EXPECT_EQ(crc_of(again), crc) << name;
        EXPECT_EQ(again.grey, photo.grey) << name;
        EXPECT_TRUE(name[0] != 'b' || again.tags.png_chunks.at(0).starts_with("gAMA")) << name;
        EXPECT_EQ(again.tags.png_chunks, photo.tags.png_chunks) << name;
    }
    EXPECT_EQ(notices, "");
}

TEST_F(Photos, HaveTheirPublishedFiguresAndKeepTheirProfiles) {
    SKIP_WITHOUT_FILE(data_file("photos"));
    SKIP_WITHOUT_FILE(data_file("jpeg"));
    struct Known {
        const char* name;
        Extent extent;
        DVec3 mean;
        bool has_profile;
        Uint32 crc = 0;
    };
    for (const auto& [name, extent, mean, has_profile, crc] : std::vector<Known>{
             {"photos/astronaut.png", {512, 512}, {141.56, 105.76, 96.48}, true, 0x0a5a9c11},
             {"photos/chelsea.png", {451, 300}, {147.67, 111.44, 86.80}, true, 0xf76a9648},
             {"photos/coffee.png", {600, 400}, {158.57, 85.79, 51.48}, false, 0x2aac18fd},
             {"photos/rocket.jpg", {640, 427}, {52.27, 61.29, 82.27}, true},
             {"jpeg/testimgp.jpg", {227, 149}, {146.37, 90.51, 81.51}, false},
             {"jpeg/hopper_gray.jpg", {128, 128}, DVec3(84.69), false},
             {"jpeg/pil_sample_cmyk.jpg", {100, 100}, {30.23, 5.44, 7.39}, false}}) {
        SCOPED_TRACE(name);
        const Photo photo = read_photo(data_file(name));
        EXPECT_EQ(photo.extent, extent);
        expect_mean(photo, mean, crc ? 0.01 : 1);
        EXPECT_TRUE(crc == 0 || crc_of(photo) == crc);
        EXPECT_EQ(!photo.tags.profile.empty(), has_profile);
        for (const char* copy : {"a.png", "a.jpg"}) {
            const Photo again = through(copy, photo);
            EXPECT_TRUE(again.tags.profile == photo.tags.profile) << copy;
            EXPECT_LT(mean_difference(again, photo), 2.5) << copy;
        }
    }
}

TEST_F(Photos, KeepAPaddedProfileAndSayWhenOneIsFlawed) {
    SKIP_WITHOUT_FILE(data_file("photos"));
    const std::string profile = read_photo(data_file("photos/rocket.jpg")).tags.profile;
    Photo photo{{1, 1}, std::vector<Rgba8>(1), {profile + std::string(4, 0)}};
    EXPECT_TRUE(through("a.png", through("a.jpg", photo)).tags.profile == profile);

    std::string unaligned = profile + '\0';
    ++unaligned[3];   // Its length,
    unaligned[8] = 4; // which from this version on must be a multiple of 4.
    for (const std::string& flawed : {profile.substr(0, 200), profile.substr(0, 40), unaligned}) {
        notices.clear();
        photo.tags.profile = flawed;
        EXPECT_EQ(through("a.png", photo).tags.profile, "") << flawed.size();
        EXPECT_TRUE(mentions(notices, {"a.png", "profile", "dropped"})) << flawed.size();
    }
}

TEST_F(Photos, AreTurnedUprightByEveryExifTag) {
    SKIP_WITHOUT_FILE(data_file("jpeg"));
    const Photo upright = read_photo(data_file("jpeg/Portrait_1.jpg"));
    expect_mean(upright, {144.5, 155.7, 163.0}, 1);
    for (char tag = '2'; tag <= '8'; ++tag) {
        const Photo photo = read_photo(data_file(std::string{"jpeg/Portrait_"} + tag + ".jpg"));
        ASSERT_EQ(photo.extent, (Extent{1200, 1800})) << tag;
        EXPECT_LT(mean_difference(photo, upright), 5) << tag;
    }
}

TEST_F(Photos, AJpegSaysWhatItDrops) {
    const Photo flat = through("a.jpg", {{8, 8}, std::vector(64, Rgba16{0.0f, 0.0f, 0.0f, 0.5f})});
    EXPECT_TRUE(mentions(notices, {"a.jpg", "alpha", "16-bit"}));
    expect_mean(flat, DVec3(127.5), 1);
}

TEST_F(Photos, ContentDecidesTheType) {
    const Photo photo = noise({5, 3});
    EXPECT_EQ(crc_of(read_photo(scratch.file("b.jpg", bytes_of("a.png", photo)))), crc_of(photo));
    EXPECT_EQ(kind_of_file(scratch.file("b.png", bytes_of("a.jpg", photo))), FileKind::jpeg);
    EXPECT_ERROR(read_photo(scratch.file("c.png", "")), bad_input, "empty");
    EXPECT_ERROR(read_photo(scratch.file("c.png", "words")), bad_input, "not a PNG");
    EXPECT_ERROR(read_photo(scratch.file("c.jpg", "....ftypheic")), bad_input, "HEIC");
    EXPECT_ERROR(read_photo(scratch.path()), bad_input, "directory");
    EXPECT_ERROR(write_photo(scratch / "a.gif", photo), bad_usage, ".png, .jpg");
}

TEST_F(Photos, AreRefusedWhereverTheyAreCutShort) {
    for (const char* name : {"a.png", "a.jpg"}) {
        const std::string whole = bytes_of(name, noise({9, 9}));
        const Index needed = whole.size() - (name[2] == 'j' ? 2 : 0); // All but the end marker.
        for (Index size = (needed - 1) % 7; size < needed; size += 7)
            EXPECT_ERROR(read_photo(scratch.file("cut", whole.substr(0, size))), bad_input, "cut");
    }
}

TEST_F(Photos, DamageNeverGivesAnotherKindOfFailure) {
    Random random{11};
    for (const char* name : {"a.png", "a.jpg"}) {
        const std::string whole = bytes_of(name, noise({17, 9}));
        for (int trial = 0; trial < 100; ++trial) {
            std::string bytes = whole;
            bytes[random.bits() % bytes.size()] = char(random.bits());
            try {
                const Photo photo = read_photo(scratch.file("damaged", bytes));
                EXPECT_EQ(pixels_of(photo).size(), photo.extent.count());
            } catch (const Error& error) {
                EXPECT_EQ(error.code(), Errc::bad_input) << error.what();
            }
        }
    }
}

TEST_F(Photos, AHeaderCannotClaimMoreThanTheLimitOrTheData) {
    const auto png_of = [&](Uint32 side) {
        std::string bytes = bytes_of("a.png", noise({2, 2}));
        std::ranges::copy(big_endian(side) + big_endian(side), &bytes[16]);
        std::ranges::copy(big_endian(crc_of(bytes.substr(12, 17))), &bytes[29]);
        return scratch.file("claim", bytes);
    };
    const auto jpeg_of = [&](Uint32 side) {
        std::string bytes = bytes_of("a.jpg", noise({2, 2}));
        std::ranges::copy(big_endian(side << 16 | side), &bytes[bytes.find("\xff\xc0") + 5]);
        return scratch.file("claim", bytes);
    };
    EXPECT_ERROR(read_photo(png_of(16385)), bad_input, "16385x16385", "268 megapixels");
    EXPECT_ERROR(read_photo(png_of(2'000'000'000)), bad_input, "268 megapixels");
    EXPECT_ERROR(read_photo(jpeg_of(60000)), bad_input, "268 megapixels");
    EXPECT_ERROR(read_photo(png_of(16384)), bad_input, "cut short");
    EXPECT_ERROR(read_photo(jpeg_of(16384)), bad_input, "cut short");
}

TEST_F(Photos, AFailedWriteLeavesTheOldFile) {
    const Path old = scratch.file("old.jpg", "mine");
    EXPECT_ERROR(write_photo(old, noise({70000, 1})), bad_usage, "65500");
    EXPECT_EQ(contents(old), "mine");
    EXPECT_EQ(std::distance(fs::directory_iterator{scratch.path()}, {}), 1);
}

TEST_F(Photos, AQualityPastItsRangeIsRefused) {
    for (const int quality : {0, 101})
        EXPECT_ERROR(write_photo(scratch / "a.jpg", noise({2, 2}), {.quality = quality}),
                     bad_argument, "1 to 100");
}

TEST(DamagedPhotos, WhatTheDecoderReportsIsANotice) {
    const Scratch scratch;
    std::string notices;
    const auto read = [&](const Path& path) {
        notices.clear();
        return crc_of(read_photo(path, [&](std::string_view text) { notices += text; }));
    };
    const Uint32 whole = read(awkward_file("whole.jpg"));
    EXPECT_EQ(notices, "");
    EXPECT_EQ(read(awkward_file("no_eoi.jpg")), whole);
    read(awkward_file("damaged.jpg"));
    EXPECT_TRUE(mentions(notices, {"damaged.jpg", "Corrupt JPEG data"}));

    std::string png = encode_photo(read_photo(awkward_file("whole.jpg")), FileKind::png);
    png.insert(png.find("IDAT") - 4, std::string{"\0\0\0\2tEXta\0sum!", 14});
    EXPECT_EQ(read(scratch.file("a.png", png)), whole);
    EXPECT_TRUE(mentions(notices, {"CRC"}));
}

TEST(DamagedPhotos, OtherFormatsAreNamed) {
    const Scratch scratch;
    for (const auto& [start, name] :
         {std::pair{"BM6", "BMP"}, {"P6\n1 1", "PPM"}, {"v/1\1", "EXR"}, {"#?RADIANCE", "HDR"}})
        EXPECT_ERROR(read_photo(scratch.file("a", start)), bad_input, name, "convert");
}

} // namespace
} // namespace baton::test
