// The filters sample on photos, run as a user would.
#include "fixtures.hpp"

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <baton/app/chain_input.hpp>
#include <baton/io/jpeg_codec.hpp>

#include <filters/command.hpp>

#include <nlohmann/json.hpp>

#include <unistd.h>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

class FiltersSample : public testing::Test {
protected:
    void SetUp() override { write_photo(scratch / "in.png", speck()); }

    ProcessResult run(const Words& arguments) const { return run_filters(scratch, arguments); }

    /// The red level of a pixel of the result.
    int filtered(Words arguments, Index x, Index y) const {
        arguments.insert(arguments.end(), {"--input", "in.png", "--output", "out.png"});
        const ProcessResult result = run(arguments);
        EXPECT_EQ(result.status, 0) << result.errors;
        const Photo photo = read_photo(scratch / "out.png");
        return std::visit([&](auto& all) -> int { return all[y * photo.extent.width + x].x.bits; },
                          photo.pixels);
    }

    Scratch scratch;
};

TEST_F(FiltersSample, ChainsInTheOrderGiven) {
    EXPECT_EQ(filtered({}, 3, 2), 153);
    EXPECT_EQ(filtered({"--filter", "box:radius=1", "--filter", "median:radius=1"}, 3, 2), 17);
    EXPECT_EQ(filtered({"--filter", "median:radius=1", "--filter", "box:radius=1"}, 3, 2), 0);
    scratch.file("s.ini", "filter = box:radius=1 | median:radius=1\n");
    EXPECT_EQ(filtered({"--config", "s.ini"}, 3, 2), 17);
}

TEST_F(FiltersSample, FlagsWithNoEffectGetANotice) {
    const auto notices = [&](const std::string& output) {
        return run({"--input", "in.png", "--output", output, "--quality", "50", "--split", "1"})
            .errors;
    };
    EXPECT_TRUE(mentions(notices("out.png"), {"quality is not used", "split is not used"}));
    EXPECT_FALSE(mentions(notices("out.jpg"), {"quality"}));
}

TEST_F(FiltersSample, KnowsWhichWayIsUp) {
    EXPECT_EQ(filtered({"--filter", "convolve:matrix=0,1,0;0,0,0;0,0,0"}, 3, 3), 153);
    write_photo(scratch / "in.png", speck({7, 7})); // From above the middle to left of it.
    EXPECT_NEAR(filtered({"--filter", "transform:angle=90"}, 2, 3), 153, 2);
}

TEST_F(FiltersSample, KeepsSixteenBits) {
    write_photo(scratch / "in.png", speck<Rgba16>());
    EXPECT_NEAR(filtered({"--filter", "box:radius=2"}, 3, 2), 0.6 * 65535 / 25, 1);
}

TEST_F(FiltersSample, ABatchRunNeedsNoGl) {
    const ProcessResult result =
        run({"--input", "in.png", "--filter", "sobel", "--output", "in.png", "--json", "-"});
    const auto report = nlohmann::json::parse(result.output);
    EXPECT_EQ(report["gl_renderer"], "none");
    EXPECT_EQ(report["frames"], 1);
    EXPECT_GT(report["stages"]["sobel"]["median_us"], 0);
    EXPECT_EQ(report["results"]["files"][0]["width"], 9);
}

TEST_F(FiltersSample, OneBadFileDoesNotStopTheRest) {
    const Words names{"-dash.png", "it's \"a\" $(name).png", "写真 я.png"};
    for (const std::string& name : names) fs::copy(scratch / "in.png", scratch / name);
    fs::copy(scratch / "in.png", scratch / "--bare");
    scratch.file("bad.png", "words");
    const ProcessResult result = run({"--input", names[0], "--input", "bad.png", names[1], names[2],
                                      "--input=--bare", "--output", "new/folder", "--json", "-"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.errors, {"bad.png", "1 of 5 failed"}));
    EXPECT_EQ(nlohmann::json::parse(result.output)["results"]["files"].size(), 5);
    for (const std::string& name : names)
        EXPECT_TRUE(exists(scratch / "new/folder" / name)) << name;
    EXPECT_TRUE(exists(scratch / "new/folder/--bare.png"));
}

TEST_F(FiltersSample, RefusesBadUsageAndTouchesNothing) {
    const Path old = scratch.file("old.png", "mine");
    scratch.file("cut.png", contents(scratch / "in.png").substr(0, 60));
    create_directory(scratch / "other");
    fs::copy(scratch / "in.png", scratch / "other");
    const auto refuses = [&](const Words& arguments, std::string_view words) {
        const ProcessResult result = run(arguments);
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_TRUE(mentions(result.errors, {words}));
    };
    refuses({"--input", "cut.png", "--output", old}, "cut short");
    refuses({"--input", "in.png", "--filter", "blur", "--output", old}, "gaussian");
    refuses({"--input", "in.png", "--filter", "box:size=2", "--output", old}, "radius");
    refuses({"--input", "in.png", "--filtre", "box", "--output", old}, "--filtre");
    refuses({"--input", "in.png", "--output", "a.mp4"}, ".png, .jpg");
    refuses({"--input", "in.png", "cut.png", "--output", old}, "folder");
    refuses({"--input", "in.png", "cut.png"}, "--output");
    refuses({"--input", "in.png", "other/in.png", "--output", "out"}, "clash");
    refuses({"--input", "in.png", "cut.png", "--output", "out", "--json", "cut.png"}, "same file");
    refuses({"--input", "in.png", "--output", "other", "--json", "other/in.png"}, "same file");
    EXPECT_EQ(contents(old), "mine");
    EXPECT_FALSE(exists(scratch / "out"));
}

TEST_F(FiltersSample, TheViewerShowsBeforeAndAfter) {
    const ProcessResult result =
        run({"--input", "in.png", "--filter", "convolve:matrix=1,offset=51", "--frames", "2",
             "--size", "90x70", "--screenshot", "s.png"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const Picture shown = read_picture(scratch / "s.png");
    const auto red_at = [&](Index x, Index y) { return shown.pixels[(69 - y) * 90 + x].x.bits; };
    EXPECT_EQ(red_at(35, 25), 153);
    EXPECT_EQ(red_at(35, 45), 0);
    EXPECT_EQ(red_at(55, 25), 51);
}

TEST_F(FiltersSample, APhotoWiderThanAnyTextureIsShownAndFilteredWhole) {
    Photo wide = speck({70000, 3});
    std::get<0>(wide.pixels).back() = {0.6f, 0.0f, 0.0f, 1.0f};
    write_photo(scratch / "in.png", wide);
    EXPECT_EQ(filtered({"--filter", "box:radius=1", "--frames", "1", "--size", "64x64",
                        "--screenshot", "s.png"},
                       69999, 2),
              68);
}

TEST_F(FiltersSample, TheCopiedCommandGivesTheShellTheSameWords) {
    const filters::Filters chain = parse_chain({"convolve:matrix=1;2;1 | sobel"});
    const std::string command = filters::command_for({"-it's $x *.png", "a b.jpg"}, chain, 80);
    EXPECT_EQ(run_process({"sh", "-c", "baton() { printf '<%s>' \"$@\"; }; " + command}).output,
              "<filters><--headless><--input=-it's $x *.png><--filter><" + to_string(chain[0]) +
                  "><--filter><sobel><--quality><80><--output><a b.jpg>");
    EXPECT_EQ(parse_chain({chain_text(chain)}), chain);
}

TEST_F(FiltersSample, ANameInBracketsArrivesWhole) {
    fs::copy(scratch / "in.png", scratch / "[2020] trip, day [1]");
    const ProcessResult result = run({"--input", "[2020] trip, day [1]", "--output", "out/"});
    EXPECT_TRUE(fs::exists(scratch / "out/[2020] trip, day [1].png")) << result.errors;
}

TEST_F(FiltersSample, AFoldersOutputsFollowTheRulesOfOne) {
    fs::copy(scratch / "in.png", scratch / "other.dat");
    scratch.file("other.png", "unrelated");
    const ProcessResult renamed = run({"--input", "in.png", "other.dat", "--output", "./"});
    EXPECT_EQ(renamed.status, 2);
    EXPECT_TRUE(mentions(renamed.errors, {"other.png", "other.dat"}));
    EXPECT_EQ(contents(scratch / "other.png"), "unrelated");

    fs::create_directories(scratch / "out/in.png");
    const ProcessResult blocked = run({"--input", "in.png", "other.dat", "--output", "out"});
    EXPECT_TRUE(mentions(blocked.errors, {"in.png", "it is a folder"}));
    EXPECT_TRUE(fs::exists(scratch / "out/other.png"));
}

TEST_F(FiltersSample, WhatIsReadOnlyIsNamedAndLeftAlone) {
    fs::create_directory(scratch / "out");
    fs::permissions(scratch.file("out/in.png", "old"), fs::perms::owner_read);
    const auto run_as_user = [&](const std::string& output) {
        Words command =
            baton_command({"filters", "--headless", "--input", "in.png", "--output", output});
        if (geteuid() == 0)
            command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override"});
        return run_process(command, {.folder = scratch.path()}).errors;
    };
    EXPECT_TRUE(mentions(run_as_user("out"), {"in.png", "Permission denied"}));
    EXPECT_EQ(contents(scratch / "out/in.png"), "old");
    fs::permissions(scratch / "out", fs::perms::owner_write, fs::perm_options::remove);
    EXPECT_TRUE(mentions(run_as_user("out/new.png"), {"new.png", "Permission denied"}));
    fs::permissions(scratch / "out", fs::perms::owner_all);
}

class LargePhotos : public OnEachBackend {};
BATON_ON_EACH_BACKEND(LargePhotos);

TEST_P(LargePhotos, ABatchGivesWhatTheLibraryWritesWithinRounding) {
    const Scratch scratch;
    const auto make = [](const Extent& extent, float alpha) {
        std::vector<Rgba8> pixels(extent.count());
        for (Index i = 0; i < pixels.size(); ++i) {
            const Index row = i / extent.width;
            pixels[i] = {0.5f + 0.4f * sinf(float(i % extent.width) / 30), float(row) / 1200, 0.3f,
                         alpha};
        }
        return Photo{extent, pixels};
    };
    std::vector photos{make({1201, 999}, 1), make({1100, 1000}, 1), make({1100, 1000}, 0.5f)};
    std::string& profile = photos[0].tags.profile = std::string(70'000, 'x');
    profile.replace(0, 4, std::string{"\0\1\x11\x70", 4}).replace(16, 4, "RGB ");
    Words words{"--device", std::string{to_string(GetParam())}, "--output", "out/", "--input"};
    for (Index i = 0; i < 9; ++i) {
        const Photo& photo = photos[i % 3];
        scratch.file(words.emplace_back(std::to_string(i) + ".jpg"),
                     encode_photo(photo, i % 3 == 2 ? FileKind::png : FileKind::jpeg, 100));
    }
    for (const int quality : {95, 70}) {
        words.insert(words.end(), {"--quality", std::to_string(quality)});
        const ProcessResult result = run_filters(scratch, words);
        EXPECT_TRUE(mentions(result.errors, {"2.jpg", "transparency"}));
        for (const std::string name : {"0.jpg", "4.jpg", "6.jpg", "8.jpg"}) {
            const Photo source = read_photo(scratch / name);
            const Path expected =
                scratch.file("expected", encode_photo(source, FileKind::jpeg, quality));
            EXPECT_LT(compare(read_picture(scratch / ("out/" + name)), read_picture(expected)).mean,
                      0.6)
                << name;
            EXPECT_EQ(read_photo(scratch / ("out/" + name)).tags.profile, source.tags.profile);
        }
    }
    EXPECT_EQ(read_photo(scratch / "out/0.jpg").tags.profile, profile);
}

TEST_P(LargePhotos, ABatchTurnsThemAndNoticesDamage) {
    const Scratch scratch;
    constexpr Extent extent{1203, 901};
    std::vector<Rgba8> pixels(extent.count());
    for (Index i = 0; i < pixels.size(); ++i) {
        const Index x = i % extent.width, y = i / extent.width;
        pixels[i] = {float(x / 7 % 2), float(y) / 901, float(y / 5 % 2) * float(x) / 1203, 1.0f};
    }
    Words words{"--device", std::string{to_string(GetParam())}, "--output", "out/", "--input"};
    for (int tag = 1; tag <= 9; ++tag) {
        // Under a quality of 90, colour has half the resolution.
        std::string file = encode_photo({extent, pixels}, FileKind::jpeg, tag % 2 ? 85 : 95);
        std::string exif{"\xff\xe1\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0\0\0\0\0",
                         36};
        exif[exif.find('?')] = char(tag);
        if (tag == 9) file.erase(file.size() / 2, 999);
        const Path path =
            scratch.file(words.emplace_back(std::to_string(tag) + ".jpg"), file.insert(2, exif));
        ASSERT_EQ(PlainJpeg::read(path).has_value(), tag < 9);
    }
    words.insert(words.end(), {"--quality", "100"});
    EXPECT_TRUE(mentions(run_filters(scratch, words).errors, {"9.jpg"}));
    for (int tag = 1; tag <= 8; ++tag) {
        const std::string name = std::to_string(tag) + ".jpg";
        const Picture made = read_picture(scratch / ("out/" + name));
        ASSERT_EQ(made.extent.width, tag < 5 ? extent.width : extent.height);
        const auto difference = compare(made, read_picture(scratch / name));
        EXPECT_LT(difference.mean, 0.7) << name;
        EXPECT_LE(difference.worst, 8) << name;
    }
}

} // namespace
} // namespace baton::test
