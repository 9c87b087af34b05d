// Videos that are cut short or too large, and whole ones that must not be taken for those.
#include "clips.hpp"

#include <baton/io/detail/video/video_check.hpp>
#include <baton/io/video.hpp>

#include <algorithm>

namespace baton::test {
namespace {

class CutVideos : public WithFfmpeg {
protected:
    /// One run of ffmpeg writes every form. A form's last word is a file's name.
    void make_all(const Words& forms, const std::string& source = "testsrc2=s=96x64:d=0.4") const {
        std::string command = "ffmpeg -v error -f lavfi -i " + source + " -f lavfi -i sine=d=0.4";
        for (const std::string& form : forms) command.append(" ").append(form);
        tool(command);
    }

    /// By its structure alone, which is quick enough to try at many lengths.
    static bool seems_cut(const std::string& bytes) {
        std::istringstream file{bytes};
        const auto demuxer = detail::type_of_bytes(bytes, "clip").demuxer;
        return fails_with(Errc::bad_input, {"cut short"},
                          [&] { detail::check_container(file, demuxer, "clip"); });
    }

    /// Gives the number of frames.
    Index read_all(const std::string& bytes) {
        VideoReader reader{scratch.file("clip", bytes),
                           [&](std::string_view text) { notices += text; }};
        Index frames = 0;
        for (VideoFrame frame; reader.read(frame);) ++frames;
        return frames;
    }

    std::string notices;
};

TEST_F(CutVideos, AreKnownByTheirStructure) {
    const Words forms{"a.ts",  "a.m2ts", "a.mpg", "a.vob", "-f vcd vcd.mpg", "a.ogv",
                      "a.wmv", "a.avi",  "a.flv", "a.y4m", "-ar 48000 a.mxf"};
    make_all(forms);
    for (const std::string& form : forms) {
        const std::string whole = contents(scratch / form.substr(form.rfind(' ') + 1));
        EXPECT_FALSE(seems_cut(whole)) << form;
        EXPECT_FALSE(seems_cut(whole + std::string(1000, '\0'))) << form << ", padded";
        Index tried = 0, missed = 0;
        for (Index size = 601; size < whole.size(); size += 202, ++tried)
            missed += seems_cut(whole.substr(0, size)) ? 0 : 1;
        // A cut may fall between two packets, or in the padding there.
        const bool has_end = form.ends_with("ogv") || form.ends_with("wmv") ||
                             form.ends_with("avi") || form.ends_with("mxf");
        EXPECT_LE(missed, has_end ? 0 : tried / 25) << form;
    }
}

TEST_F(CutVideos, AreToldFromWholeOnesThatWentThroughAPipe) {
    for (const std::string muxer : {"asf", "avi", "ogg"}) {
        if (muxer == "ogg" && !has_encoder("libtheora"))
            GTEST_SKIP() << "this ffmpeg has no libtheora";
        const std::string whole =
            tool("ffmpeg -v error -f lavfi -i testsrc2=s=96x64:d=0.4 -f " + muxer + " -");
        EXPECT_FALSE(seems_cut(whole)) << muxer;
        EXPECT_EQ(seems_cut(whole.substr(0, whole.size() * 2 / 3)), muxer != "avi") << muxer;
    }
}

TEST_F(CutVideos, LackPartOfAnIndex) {
    make_all({"a.mp4", "-g 3 -movflags frag_keyframe+empty_moov parts.mp4", "a.mkv",
              "-live 1 live.mkv"});
    for (const char* name : {"a.mp4", "parts.mp4", "a.mkv", "live.mkv"})
        EXPECT_FALSE(seems_cut(contents(scratch / name) + "A phone's own notes")) << name;
    for (const auto& [name, mark] :
         {std::pair{"a.mp4", "trak"}, {"parts.mp4", "traf"}, {"a.mkv", "\x1c\x53\xbb\x6b"}}) {
        const std::string whole = contents(scratch / name);
        EXPECT_ERROR(read_all(whole.substr(0, whole.rfind(mark))), bad_input, "cut short");
    }
}

TEST_F(CutVideos, AreToldFromWholeOnesOfOlderWriters) {
    make_all({"a.avi", "a.mov"});
    std::string avi = contents(scratch / "a.avi");
    for (const int i : {0, 1, 2, 3}) avi[4 + i] = char(avi.size() >> 8 * i); // 8 too many.
    EXPECT_EQ(read_all(avi), 10);
    std::string mov = contents(scratch / "a.mov");
    std::ranges::copy(std::string_view{"free"}, &mov[4]);
    EXPECT_EQ(read_all(mov), 10);
    EXPECT_ERROR(read_all("The free world"), bad_input, "known kind");
}

TEST_F(CutVideos, LackAnEndMarkOrTheRestOfTheirSound) {
    make_all({"-page_duration 100000 a.ogv", "a.ts"});
    const std::string ogg = contents(scratch / "a.ogv"), stream = contents(scratch / "a.ts");
    EXPECT_ERROR(read_all(ogg.substr(0, ogg.rfind("OggS"))), bad_input, "cut short");
    EXPECT_ERROR(read_all(stream.substr(0, stream.size() - 188)), bad_input, "cut short");
    EXPECT_FALSE(seems_cut(ogg + ogg));
    EXPECT_FALSE(seems_cut(std::string{stream}.erase(2000, 50))); // Lost on the way.
}

TEST_F(CutVideos, InGifAreKnownEverywhereButAtAFramesEnd) {
    make_all({"a.gif"}, "testsrc2=s=24x16:r=10:d=0.3");
    const std::string whole = contents(scratch / "a.gif");
    EXPECT_FALSE(seems_cut(whole));
    EXPECT_FALSE(seems_cut(whole + "A site's own notes"));
    Index missed = 0;
    for (Index size = 6; size < whole.size(); ++size)
        missed += seems_cut(whole.substr(0, size)) ? 0 : 1;
    EXPECT_EQ(missed, 3);
    EXPECT_EQ(read_all(whole.substr(0, whole.size() - 1)), 3); // Without its end mark.
}

TEST_F(CutVideos, InY4mAreKnownInEveryLayout) {
    Words forms;
    for (const char* layout : {"yuv420p", "yuv411p", "yuv422p", "yuv444p", "yuva444p", "gray",
                               "gray16le", "yuv444p9le", "yuv444p12le"})
        forms.push_back(std::string{"-strict -1 -pix_fmt "} + layout + " " + layout + ".y4m");
    if (detail::has_old_ffmpeg("test", "")) forms.erase(forms.begin() + 4); // It writes no alpha.
    forms.emplace_back("-strict -1 -s 6x4 -pix_fmt yuv420p10le deep.y4m");
    make_all(forms, "testsrc=s=7x5:d=0.12");
    for (const std::string& form : forms) {
        const std::string whole = contents(scratch / form.substr(form.rfind(' ') + 1));
        const Index last = whole.rfind("FRAME");
        EXPECT_FALSE(seems_cut(whole)) << form;
        for (Index size = last; size < whole.size(); ++size)
            ASSERT_EQ(seems_cut(whole.substr(0, size)), size != last) << form << ' ' << size;
    }
}

TEST_F(CutVideos, BetweenPacketsAreKnownByTheirLastFrame) {
    make_all({"-an -crf 5 -c:v libx264 a.ts", "-an -q:v 1 a.vob"}, "testsrc2=s=160x120:d=0.4");
    const std::string stream = contents(scratch / "a.ts"), disc = contents(scratch / "a.vob");
    EXPECT_ERROR(read_all(stream.substr(0, stream.size() - Index{2} * 188)), bad_input,
                 "cut short");
    EXPECT_ERROR(read_all(disc.substr(0, disc.size() / 4096 * 2048)), bad_input, "cut short");
}

TEST_F(CutVideos, AreToldFromABroadcastWithAGlitch) {
    make("a.ts", "testsrc2=s=160x120:d=1", "-c:v mpeg2video -q:v 1");
    EXPECT_EQ(read_all(contents(scratch / "a.ts").erase(Index{20} * 188, Index{2} * 188)), 25);
    EXPECT_TRUE(mentions(notices, {"may be damaged"}));
}

using OversizedVideos = CutVideos;

TEST_F(OversizedVideos, AreRefusedWithTheLimit) {
    for (const std::string size : {"W20000 H20000", "W2000000 H1", "W1 H99999999999999999999999"})
        EXPECT_ERROR(read_all("YUV4MPEG2 " + size + " F25:1\nFRAME\n"), bad_input, "268 mega");

    make_all({"a.gif", "-an -c:v rawvideo a.avi"}, "color=s=16x16:d=0.04");
    std::string gif = contents(scratch / "a.gif"), avi = contents(scratch / "a.avi");
    std::ranges::fill_n(&gif[6], 4, 'N');
    EXPECT_ERROR(read_all(gif), bad_input, "20046x20046", "268 mega");
    for (const Index offset : {12, 16})
        std::ranges::fill_n(&avi[avi.find("strf") + offset], 2, 'N');
    EXPECT_ERROR(read_all(avi), bad_input, "20046x20046", "268 mega");
}

} // namespace
} // namespace baton::test
