#include "clips.hpp"

#include <baton/io/video.hpp>

#include <algorithm>

namespace baton::test {
namespace {

class Videos : public WithFfmpeg {
protected:
    void copy(const std::string& from, const std::string& to, Index most = SIZE_MAX) const {
        VideoReader reader{scratch / from};
        VideoWriter writer{scratch / to, reader.format()};
        for (VideoFrame frame; writer.frames() < most && reader.read(frame);)
            writer.write(frame.photo.bytes(), frame.time);
        writer.finish(most != SIZE_MAX);
    }

    const std::string ramp = "gradients=seed=1:c0=0xd03020:c1=0x2090e0:speed=0.05:s=64x48:";
};

TEST_F(Videos, KeepTheirFramesRateColoursAndSound) {
    make("in.mp4", ramp + "r=30000/1001:d=0.5",
         "-f lavfi -i sine=d=0.7 -pix_fmt yuv420p -vf scale=out_color_matrix=bt709,setsar=4/3,"
         "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709");
    copy("in.mp4", "out.mp4");
    const char* const facts = "stream=width,height,pix_fmt,avg_frame_rate,duration,nb_read_frames,"
                              "color_space,color_primaries,color_transfer,sample_aspect_ratio";
    EXPECT_EQ(probe("out.mp4", facts), probe("in.mp4", facts));
    EXPECT_LT(mean_difference("in.mp4", "out.mp4"), 2);
    EXPECT_EQ(tool("ffmpeg -v error -i out.mp4 -vn -f md5 -"),
              tool("ffmpeg -v error -i in.mp4 -vn -f md5 -"));
}

TEST_F(Videos, KeepOddSizesTenBitsAndFullRange) {
    make("in.mkv", ramp + "r=24:d=0.25",
         "-vf scale=33:21:out_range=pc:out_color_matrix=bt2020,setparams=color_trc=arib-std-b67 "
         "-pix_fmt yuv420p10le -c:v ffv1 -color_range pc -colorspace bt2020nc");
    copy("in.mkv", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=width,height,pix_fmt,color_range,color_space,color_transfer,"
                               "avg_frame_rate,nb_read_frames"),
              "33,21,yuv444p10le,pc,bt2020nc,arib-std-b67,24/1,6");
    EXPECT_LT(mean_difference("in.mkv", "out.mp4"), 2.5);
}

TEST_F(Videos, KeepEachFramesTimeWhenTheRateVaries) {
    make("in.mp4", ramp + "r=30:d=1", "-vf select=lt(n\\,4)+not(mod(n\\,7))" + frame_times("vfr"));
    copy("in.mp4", "out.mp4");
    const auto times = [&](const char* name) {
        std::vector<double> all;
        std::istringstream lines{probe(name, "frame=best_effort_timestamp_time")};
        for (std::string line; lines >> line;) all.push_back(std::stod(line));
        return all;
    };
    EXPECT_EQ(times("in.mp4").size(), 8);
    EXPECT_EQ(times("out.mp4"), times("in.mp4"));
}

TEST_F(Videos, KeepTheirLengthWhenFramesAreHeld) {
    if (detail::has_old_ffmpeg("test", "")) GTEST_SKIP() << "this ffmpeg cannot set a duration";
    make("in.mp4", ramp + "r=10:d=6",
         "-vf select=lt(n\\,6)+not(mod(n+1\\,20)) -bf 0" + frame_times("vfr"));
    copy("in.mp4", "out.mp4");
    EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration")), 6, 0.002);

    make("in.gif", ramp + "r=10:d=0.5", "-final_delay 300");
    copy("in.gif", "out.mp4");
    EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration")), 3.4, 0.002);
}

TEST_F(Videos, KeepTheirLengthInEveryContainer) {
    make("in.mp4", ramp + "r=30:d=1", "");
    for (const char* name : {"out.mov", "out.mkv", "out.webm"}) {
        copy("in.mp4", name);
        EXPECT_NEAR(std::stod(probe(name, "format=duration")), 1, 0.002) << name;
        EXPECT_EQ(probe(name, "stream=r_frame_rate,nb_read_frames"), "30/1,30") << name;
    }
}

TEST_F(Videos, StateTheirRateHoweverFewTheirFrames) {
    const std::vector<std::byte> black(Index{16} * 16 * 4);
    const auto rates = [&](const char* name, Ratio rate, std::initializer_list<double> times) {
        VideoWriter writer{scratch / name, {.extent = {16, 16}, .rate = rate}};
        for (const double time : times) writer.write(black, time);
        writer.finish();
        return probe(name, "stream=r_frame_rate,avg_frame_rate");
    };
    for (const char* name : {"out.mkv", "out.webm"}) {
        EXPECT_EQ(rates(name, {30000, 1001}, {0}), "30000/1001,30000/1001") << name;
        EXPECT_EQ(rates(name, {25, 1}, {0, 0.04, 2, 7}), "25/1,25/1") << name;
    }
    // ffprobe 7 guesses 1/1 for any file this slow, so read what H.264 states: 2 ticks a frame.
    EXPECT_TRUE(rates("out.mkv", {1, 2}, {0, 2}).ends_with(",1/2"));
    const std::string headers = run_process({"ffmpeg", "-i", scratch / "out.mkv", "-c", "copy",
                                             "-bsf:v", "trace_headers", "-f", "null", "-"})
                                    .errors;
    const auto stated = [&](const char* field) {
        return std::stod(headers.substr(headers.find('=', headers.find(field)) + 1));
    };
    EXPECT_EQ(stated("time_scale") / stated("num_units_in_tick") / 2, 0.5);
    EXPECT_TRUE(rates("out.webm", {1, 2}, {0, 2}).ends_with(",1/2"));
}

TEST_F(Videos, KeepTheShapeOfTheirPixels) {
    make("in.mpg", ramp + "r=25:d=0.08", "-c:v mpeg2video -s 48x36 -aspect 16:9");
    for (const char* name : {"out.mkv", "out.webm"}) {
        copy("in.mpg", name);
        EXPECT_EQ(probe(name, "stream=sample_aspect_ratio"), "4:3") << name;
    }
}

TEST_F(Videos, KeepSurroundSoundInWebm) {
    if (!has_encoder("libopus")) GTEST_SKIP() << "this ffmpeg has no libopus";
    make("in.mkv", ramp + "r=10:d=0.2", "-f lavfi -i sine=d=0.2,pan=5.1(side)|c0=c0 -c:a ac3");
    copy("in.mkv", "out.webm");
    EXPECT_EQ(probe("out.webm", "stream=codec_name,channels", "a"), "opus,6");
}

TEST_F(Videos, KeepSoundThatCannotBeCopied) {
    make("slow.avi", ramp + "r=10:d=0.2", "-f lavfi -i sine=d=0.2:r=11025 -c:a mp3");
    make("late.ts", ramp + "r=2:d=12", "-itsoffset 10 -f lavfi -i sine=d=0.5 -c:a ac3 -c:v h264");
    for (const auto& [name, start] : {std::pair{"slow.avi", 0}, {"late.ts", 10}}) {
        copy(name, "out.mp4");
        EXPECT_EQ(probe("out.mp4", "stream=codec_name", "a"), "aac") << name;
        EXPECT_NEAR(std::stod(probe("out.mp4", "stream=start_time", "a")), start, 0.2) << name;
    }
}

TEST_F(Videos, LeaveOutATrackThatHasNoSound) {
    make("in.ts", ramp + "r=25:d=0.2", "-f lavfi -i sine=d=0.2 -af atrim=end=0 -c:a aac");
    copy("in.ts", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=nb_read_frames"), "5");
}

TEST_F(Videos, DoNotTakeOverAFalseLength) {
    make("in.avi", ramp + "r=25:d=0.48", "-seekable 0");
    for (const std::string name : {"in.avi", "in.ogv"}) {
        if (name == "in.ogv") {
            if (!has_encoder("libvorbis")) GTEST_SKIP() << "this ffmpeg has no libvorbis";
            make(name, ramp + "r=25:d=0.48", "-f lavfi -i sine=d=0.48 -c:a libvorbis");
        }
        copy(name, "out.mkv");
        EXPECT_NEAR(std::stod(probe("out.mkv", "format=duration")), 0.48, 0.03) << name;
    }
}

TEST_F(Videos, FromAPhoneComeOutUpright) {
    make("flat.mp4", ramp + "r=10:d=0.3", "-pix_fmt yuv420p -vf setsar=4/3");
    // A quarter turn in the track's matrix. Each version of ffmpeg has another flag for this.
    std::string bytes = contents(scratch / "flat.mp4");
    char* const matrix = &bytes[bytes.find("tkhd") + 44];
    matrix[1] = matrix[17] = 0;
    matrix[5] = 1;
    matrix[12] = matrix[13] = char(0xff);
    scratch.file("in.mp4", bytes);
    copy("in.mp4", "out.mp4");
    EXPECT_EQ(probe("out.mp4", "stream=width,height,sample_aspect_ratio"), "48,64,3:4");
    EXPECT_LT(mean_difference("in.mp4", "out.mp4"), 2);
}

TEST_F(Videos, ThatEndEarlyEndTheirSoundToo) {
    make("in.ts", ramp + "r=25:d=2", "-f lavfi -i sine=d=2");
    copy("in.ts", "out.mp4", 5);
    EXPECT_EQ(probe("out.mp4", "stream=nb_read_frames"), "5");
    EXPECT_EQ(probe("out.mp4", "stream=codec_name", "a"), "aac");
    EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration", "a")), 0.2, 0.06);
}

TEST_F(Videos, ThatStartLateCountFromTheirFirstFrame) {
    const std::vector<std::byte> black(Index{16} * 16 * 4);
    VideoWriter writer{scratch / "out.mp4", {.extent = {16, 16}, .rate = {10, 1}}};
    for (const double time : {5.0, 5.1, 5.2}) writer.write(black, time);
    writer.finish();
    EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration")), 0.3, 0.01);

    make("in.mp4", ramp + "r=10:d=0.5", "-f lavfi -i sine=d=0.5");
    VideoReader reader{scratch / "in.mp4"};
    VideoFrame frame;
    ASSERT_TRUE(reader.read(frame) && reader.read(frame));
    VideoWriter with_sound{scratch / "late.mp4", reader.format()};
    EXPECT_ERROR(with_sound.write(frame.photo.bytes(), frame.time), bad_argument, "sound");
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST_F(Videos, MisuseIsNamed) {
    const std::vector<std::byte> black(Index{16} * 16 * 4);
    EXPECT_ERROR(VideoWriter(scratch / "out.mp4", {.extent = {16, 16}, .chroma = "4:2:0"}),
                 bad_argument, "chroma");
    VideoWriter first{scratch / "out.mp4", {.extent = {16, 16}}}, writer = std::move(first);
    EXPECT_ERROR(first.write(black), moved_from, "video writer");
    writer.write(black);
    writer.finish();
    EXPECT_ERROR(writer.write(black), bad_argument, "finished");
    EXPECT_ERROR(writer.finish(), bad_argument, "finished");

    VideoReader moved{scratch / "out.mp4"};
    const VideoReader reader = std::move(moved);
    EXPECT_ERROR(moved.format(), moved_from, "video reader");
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST_F(Videos, CanBeReadAgainFromTheStart) {
    make("in.mp4", ramp + "r=10:d=0.5", "");
    VideoReader reader{scratch / "in.mp4"};
    VideoFrame first, frame;
    ASSERT_TRUE(reader.read(first) && reader.read(frame));
    EXPECT_NEAR(frame.time, 0.1, 1e-6);
    reader.rewind();
    ASSERT_TRUE(reader.read(frame));
    EXPECT_EQ(frame.time, 0);
    EXPECT_TRUE(std::ranges::equal(frame.photo.bytes(), first.photo.bytes()));
}

TEST_F(Videos, ThatAreCutShortOrAreNoVideosAreRefused) {
    for (const char* form :
         {"mp4", "mp4 -movflags +faststart", "matroska", "avi", "gif -c:v gif"}) {
        SCOPED_TRACE(form);
        make("whole", "testsrc2=s=160x120:d=1", std::string{"-c:v mpeg4 -f "} + form);
        const std::string bytes = contents(scratch / "whole");
        EXPECT_ERROR(VideoReader{scratch.file("part", bytes.substr(0, bytes.size() * 2 / 3))},
                     bad_input, "cut short");
    }
    EXPECT_ERROR(VideoReader{scratch.file("list.mp4", "ffconcat version 1.0\nfile whole\n")},
                 bad_input, "known kind");
    make("sound.mp4", "sine=d=0.1", "");
    EXPECT_ERROR(VideoReader{scratch / "sound.mp4"}, bad_input, "no video");
}

TEST_F(Videos, ARecordingEndsWithTheLastFrameShown) {
    const ProcessResult result =
        run_baton(scratch, {"wave", "--headless", "--frames", "7", "--size", "161x91", "--speed",
                            "10", "--record", "a.mp4", "--screenshot", "last.png"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(probe("a.mp4", "stream=width,height,avg_frame_rate,nb_read_frames"), "161,91,60/1,7");
    tool("ffmpeg -v error -i a.mp4 %d.png");
    const Picture last = read_picture(scratch / "last.png");
    EXPECT_LT(compare(read_picture(scratch / "7.png"), last).mean, 3); // Fine dots compress badly.
}

TEST(Recording, NeedsFfmpegAndSurvivesItsDeath) {
    const Scratch scratch;
    const Path old = scratch.file("a.mp4", "mine");
    const auto record = [&] {
        return run_process(
            baton_command({"wave", "--headless", "--size", "320x240", "--record", old}),
            {{"PATH=" + scratch.path().string()}});
    };
    const ProcessResult missing = record();
    EXPECT_EQ(missing.status, 1);
    EXPECT_TRUE(mentions(missing.errors, {"a.mp4", "install the package ffmpeg"}));

    permissions(scratch.file("ffmpeg", "#!/bin/sh\necho out of luck >&2; kill -9 $$\n"),
                std::filesystem::perms::owner_all);
    const ProcessResult dead = record();
    EXPECT_EQ(dead.status, 1);
    EXPECT_TRUE(mentions(dead.errors, {"ffmpeg stopped early", "out of luck"}));
    EXPECT_EQ(contents(old), "mine");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch.path()}, {}), 2);
}

} // namespace
} // namespace baton::test
