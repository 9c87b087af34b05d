// The filters sample, run as a user would.
#include <framework/io/clips.hpp>
#include <support/backends.hpp>

#include <baton/app/chain_input.hpp>
#include <baton/io/photo.hpp>

#include <filters/command.hpp>
#include <filters/player.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <baton/io/video.hpp>
#include <fmt/core.h>
#include <unistd.h>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

/// Black, with one grey pixel above and to the left of the middle.
template <class Pixel = Rgba8> Photo speck(const Extent& extent = {9, 7}) {
    std::vector pixels(extent.count(), Pixel{0.0f, 0.0f, 0.0f, 1.0f});
    pixels[2 * extent.width + 3] = {0.6f, 0.6f, 0.6f, 1.0f};
    return {extent, pixels};
}

ProcessResult run_filters(const Scratch& folder, Words arguments) {
    arguments.insert(arguments.begin(), {"filters", "--headless"});
    return run_baton(folder, arguments);
}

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

using FilteredVideo = WithFfmpeg;

TEST_F(FilteredVideo, NamesStayNames) {
    make("plain.mp4", "color=0x404040:s=32x32:r=10:d=0.5", "");
    make("brighter.mp4", "color=0x606060:s=32x32:r=10:d=0.5", "");
    const std::string name = "-concat:a|b %d 'c'.mp4";
    fs::copy(scratch / "plain.mp4", scratch / name);
    const ProcessResult result = run_filters(
        scratch, {"--input", name, "--filter", "convolve:matrix=1,offset=32", "--output", name});
    ASSERT_EQ(result.status, 0) << result.errors;
    fs::rename(scratch / name, scratch / "out.mp4");
    EXPECT_LT(mean_difference("out.mp4", "brighter.mp4"), 1.5);
}

TEST_F(FilteredVideo, CtrlCFinishesTheFile) {
    make("in.mp4", "color=s=64x64:r=100:d=30", "-preset ultrafast");
    std::vector<std::string> command = baton_command(
        {"filters", "--input", "in.mp4", "--filter", "denoise:radius=10", "--output", "out.mp4"});
    command.insert(command.begin(), {"sh", "-c", R"(printf /proc/$$/fd; exec "$@")", "sh"});
    Process run{command, {.folder = scratch.path()}};
    const auto writing = [&] { // The file has no name yet, but is among those that are open.
        std::error_code gone;
        return std::ranges::any_of(fs::directory_iterator{run.output(), gone}, [&](const auto& at) {
            const Path file = fs::read_symlink(at, gone);
            return file.parent_path() == resolved(scratch.path()) && file.filename() != "in.mp4";
        });
    };
    while (!writing() && !run.wait_for(0.01)) {
    }
    run.interrupt();
    ASSERT_EQ(run.wait_for(60), 0) << run.errors();
    const std::string frames = probe("out.mp4", "stream=nb_read_frames");
    EXPECT_TRUE(mentions(run.errors(), {"stopped early", frames + " of 3000"}));
}

TEST_F(FilteredVideo, IsRecordedWithNoFrameMissedOrRepeated) {
    make("in.mp4", "color=s=32x32:r=60:d=0.15", "-vf geq=16+20*N:128:128");
    const ProcessResult result = run_filters(
        scratch, {"--input", "in.mp4", "--frames", "9", "--size", "32x32", "--record", "out.mp4"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_LT(mean_difference("in.mp4", "out.mp4"), 1); // One wrong frame would add 2.5.
}

TEST_F(FilteredVideo, IsShownInTheShapeOfItsPixels) {
    const auto shown = [&](const std::string& shape) {
        make("in.y4m", "color=white:s=16x16:d=0.04", "-vf setsar=" + shape);
        const ProcessResult result =
            run_filters(scratch, {"--input", "in.y4m", "--frames", "1", "--size", "64x64",
                                  "--screenshot", "s.png"});
        EXPECT_EQ(result.status, 0) << result.errors;
        const Picture picture = read_picture(scratch / "s.png");
        Extent white{0, 0};
        for (Index i = 0; i < 64; ++i) {
            white.width += picture.pixels[Index{32} * 64 + i].x.bits > 128 ? 1 : 0;
            white.height += picture.pixels[i * 64 + 32].x.bits > 128 ? 1 : 0;
        }
        return to_string(white);
    };
    EXPECT_EQ(shown("2"), "64x32");
    EXPECT_EQ(shown("1/2"), "32x64");
}

TEST_F(FilteredVideo, CutInItsLastFrameLeavesTheOutputAlone) {
    make("whole.ts", "testsrc2=s=160x120:d=0.2", "-c:v mpeg2video -q:v 1");
    const std::string whole = contents(scratch / "whole.ts");
    scratch.file("cut.ts", whole.substr(0, whole.size() - Index{2} * 188));
    const Path old = scratch.file("old.mp4", "mine");
    const ProcessResult result = run_filters(scratch, {"--input", "cut.ts", "--output", old});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.errors, {"cut.ts", "cut short"}));
    EXPECT_EQ(contents(old), "mine");
}

TEST_F(FilteredVideo, PlaysAtItsOwnRateAndLoops) {
    make("in.mp4", "testsrc2=s=32x32:r=10:d=0.5", "");
    filters::Player player{scratch / "in.mp4", print_notice};
    const auto after = [&](double seconds, bool loop) {
        player.advance(seconds);
        player.catch_up(loop, true);
        return int(std::lround(10 * player.frame().time));
    };
    EXPECT_EQ(after(0.05, true), 0);
    EXPECT_EQ(after(0.2, true), 2);
    EXPECT_EQ(after(0, true), 2);
    EXPECT_EQ(after(0.2, true), 4);
    EXPECT_EQ(after(0.2, true), 1);
    EXPECT_EQ(after(0.2, false), 3);
    EXPECT_EQ(after(0.2, false), 4);
}

TEST_F(FilteredVideo, HoldsItsLastFrameBeforeItLoops) {
    make("in.gif", "testsrc2=s=32x32:r=10:d=0.5", "-final_delay 300");
    filters::Player player{scratch / "in.gif", print_notice};
    const auto after = [&](double seconds) {
        player.advance(seconds);
        player.catch_up(true, true);
        return player.frame().time;
    };
    EXPECT_NEAR(after(0.45), 0.4, 1e-3);
    EXPECT_NEAR(after(2.8), 0.4, 1e-3);
    EXPECT_EQ(after(0.2), 0);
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

class AwkwardVideo : public WithFfmpeg {
protected:
    /// Gives its notices.
    std::string convert(const Path& input, const std::string& output) const {
        const ProcessResult result =
            run_filters(scratch, {"--device", "cpu", "--input", input, "--output", output});
        EXPECT_EQ(result.status, 0) << result.errors;
        return result.errors;
    }
};

TEST_F(AwkwardVideo, OneNoticeNamesAllThatIsNotKept) {
    for (const auto& [name, loss] : {std::pair{"alpha.webm", "the alpha"},
                                     {"apac_only.mov", "1 sound track"},
                                     {"hdr10.mkv", "the HDR levels"}})
        EXPECT_EQ(convert(awkward_file(name), name),
                  fmt::format("baton: \"{}\" did not keep: {}\n", name, loss));
    scratch.file("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello\n");
    make("in.mkv", "testsrc=s=32x32:d=1", "-i a.srt -map 0 -map 1 -map 1 -metadata title=Trip");
    EXPECT_TRUE(mentions(convert("in.mkv", "a.mp4"), {"2 subtitle tracks, the tag title"}));
}

TEST_F(AwkwardVideo, TheDateIsKept) {
    for (const std::string name : {"a.mp4", "a.webm"}) {
        EXPECT_EQ(convert(awkward_file("dated.mp4"), name), "");
        EXPECT_EQ(probe(name, "format_tags=creation_time"), "2020-05-06T07:08:09.000000Z");
    }
}

TEST_F(AwkwardVideo, AnOutputDecodesOrFails) {
    convert(awkward_file("gbr_tag.mkv"), "a.webm");
    EXPECT_EQ(probe("a.webm", "stream=nb_read_frames"), "25");

    VideoWriter writer{scratch / "b.webm", {.extent = {16, 16}, .colours = {.matrix = "gbr"}}};
    writer.write(speck({16, 16}).bytes());
    EXPECT_ERROR(writer.finish(), io_failed, "b.webm");
    EXPECT_FALSE(fs::exists(scratch / "b.webm"));
}

TEST_F(AwkwardVideo, FramesOfAnotherShapeGetBars) {
    std::string notices;
    VideoReader reader{awkward_file("turn.webm"), [&](std::string_view text) { notices += text; }};
    VideoFrame frame;
    while (reader.read(frame)) {
    }
    const auto& pixels = std::get<std::vector<Rgba8>>(frame.photo.pixels);
    int across = 0, down = 0;
    for (Index x = 0; x < 160; ++x) across += pixels[45 * 160 + x].x.bits > 128;
    for (Index y = 0; y < 90; ++y) down += pixels[y * 160 + 80].x.bits > 128;
    EXPECT_NEAR(across, 33, 2);
    EXPECT_NEAR(down, 33, 2);
    EXPECT_TRUE(notices.ends_with("with black bars where the shape differs")) << notices;
}

TEST_F(AwkwardVideo, StandardInputMayBeAFileButNoPipe) {
    const auto through = [&](const std::string& script) {
        return run_process({"sh", "-c",
                            script + " filters --headless --input /dev/stdin --output a.mp4",
                            baton_command({}).front(), awkward_file("dated.mp4")},
                           {.folder = scratch.path()});
    };
    EXPECT_EQ(through(R"(<"$1" "$0")").status, 0);
    EXPECT_TRUE(mentions(through(R"(cat "$1" | "$0")").errors, {"pipe"}));
}

} // namespace
} // namespace baton::test
