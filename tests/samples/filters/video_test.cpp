// The filters sample on video, run as a user would.
#include "fixtures.hpp"

#include <framework/io/clips.hpp>

#include <baton/io/video.hpp>

#include <filters/player.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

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
        if (name == "a.webm" && !has_encoder("libopus"))
            GTEST_SKIP() << "this ffmpeg has no libopus";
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
