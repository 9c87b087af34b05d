// The baton program from outside, without a display.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <baton/app/command_line.hpp>

namespace baton::test {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

class Program : public testing::Test {
protected:
    /// A small, headless run that must succeed. Gives its report.
    json report_of(Words arguments) const {
        arguments.insert(arguments.end(), {"--headless", "--size", "160x90", "--json", "-"});
        const ProcessResult result = run_baton(scratch, arguments);
        EXPECT_EQ(result.status, 0) << result.errors;
        return json::parse(result.output);
    }

    testing::AssertionResult refuses(const Words& arguments, int status,
                                     std::initializer_list<std::string_view> words) const {
        const ProcessResult result = run_baton(scratch, arguments);
        if (result.status != status || !result.output.empty())
            return testing::AssertionFailure()
                   << "status " << result.status << ": " << result.errors;
        return mentions(result.errors, words);
    }

    Scratch scratch;
};

TEST_F(Program, ReportsAndTracesEveryStage) {
    const json report =
        report_of({"wave", "--frames", "3", "--screenshot", "a.png", "--trace", "t.json"});
    EXPECT_EQ(report["format"], 1);
    EXPECT_EQ(report["frames"], 3);
    EXPECT_EQ(report["route"], report["backend"] == "cuda" ? "map" : "copy");
    const json trace = json::parse(contents(scratch / "t.json"));
    for (const char* stage : {"map", "ripple", "unmap", "draw points"}) {
        EXPECT_GT(report["stages"][stage]["median_us"], 0) << stage;
        EXPECT_EQ(std::ranges::count_if(trace["traceEvents"],
                                        [&](const json& e) { return e["name"] == stage; }),
                  3);
    }
    const Picture picture = read_picture(scratch / "a.png");
    EXPECT_EQ(picture.extent, (Extent{160, 90}));
    EXPECT_GT(lit_share(picture), 0.1);
}

TEST_F(Program, WithNoDisplayTheGallerySavesAPictureAndSaysWhere) {
    scratch.file("baton-nbody.png", "someone's");
    const ProcessResult result = run_baton(scratch, {"--frames", "2", "--size", "320x180"});
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(mentions(result.errors, {"without a window", "baton-nbody-2.png"}));
    EXPECT_GT(lit_share(read_picture(scratch / "baton-nbody-2.png")), 0.01);
    EXPECT_EQ(contents(scratch / "baton-nbody.png"), "someone's");
}

TEST_F(Program, ASampleCanBeAProgramOfItsOwn) {
    const ProcessResult result =
        run_process({own_program().replace_filename("starter"), "--headless", "--frames", "1",
                     "--size", "8x8", "--json", "-"});
    EXPECT_EQ(json::parse(result.output)["sample"], "knot") << result.errors;
}

TEST_F(Program, FlagsBeatSettings) {
    scratch.file(
        "s.ini",
        "\xEF\xBB\xBF# mine\r\nbodies = 10\r\nFrames=2\r\nsteps_per_frame = 3 # quick\r\n");
    const json results = report_of({"nbody", "--config", "s.ini", "--bodies", "12"})["results"];
    EXPECT_EQ(results["bodies"], 12);
    EXPECT_EQ(results["steps"], 6);
}

TEST_F(Program, BadUsageIsNamed) {
    scratch.file("typo.ini", "\nsped = 3\n");
    EXPECT_TRUE(refuses({"waves"}, 2, {"waves", "nbody"}));
    EXPECT_TRUE(refuses({"wave", "--sped", "3"}, 2, {"--sped", "--help"}));
    EXPECT_TRUE(refuses({"wave", "--speed"}, 2, {"--speed", "value"}));
    EXPECT_TRUE(refuses({"wave", "--speed", "nan"}, 2, {"--speed", "0 to 10"}));
    EXPECT_TRUE(refuses({"wave", "--config", "typo.ini"}, 2, {"sped", "line 2"}));
    EXPECT_TRUE(refuses({"wave", "--size", "0x5"}, 2, {"0x5"}));
    EXPECT_TRUE(refuses({"wave", "--screenshot", "no/such.png"}, 2, {"no/such.png"}));
    EXPECT_TRUE(refuses({"nbody", "--bodies", "0"}, 2, {"--bodies", "from 1"}));
    EXPECT_TRUE(
        refuses({"nbody", "--bodies", "2000000000"}, 2, {"2000000000 bodies need", "free"}));
    EXPECT_TRUE(refuses({"nbody", "--scene", "ring"}, 2, {"ring", "plummer"}));
    EXPECT_TRUE(refuses({"nbody", "--output", "a.txt"}, 2, {".csv"}));
    EXPECT_TRUE(refuses({"nbody", "--input", ""}, 2, {"--input", "empty"}));
    EXPECT_TRUE(refuses({"nbody", "--output", "a.csv", "--json", "./a.csv"}, 2, {"same file"}));
    scratch.file("in.txt", "1 0 0 0 0 0 0");
    EXPECT_TRUE(refuses({"nbody", "--input", "in.txt", "--trace", "in.txt"}, 2, {"same file"}));
    EXPECT_TRUE(refuses({"bench", "nothing"}, 2, {"nbody/cpu/4096"}));
    EXPECT_TRUE(refuses({"launch", "--items", "9", "--block", "2048"}, 2, {"1024"}));
    EXPECT_TRUE(refuses({"launch", "--items", "9", "--arch", "12"}, 2, {"\"12\"", "12.0"}));
}

TEST_F(Program, WhatIsNamedNeverFallsBack) {
    EXPECT_TRUE(refuses({"wave", "--headless", "--device", "cuda:99"}, 1, {"cannot"}));
    EXPECT_TRUE(refuses({"wave", "--headless", "--device", "cpu", "--route", "map"}, 1, {"map"}));
}

TEST_F(Program, HelpListsASamplesOwnFlags) {
    const ProcessResult result = run_baton(scratch, {"nbody", "--help"});
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(
        mentions(result.output, {"--softening", "--columns", "single|double", "--screenshot"}));
}

TEST_F(Program, LaunchGivesAGridThatCovers) {
    const json plan = json::parse(run_baton(scratch, {"launch", "--items", "1920x1080", "--block",
                                                      "32x8", "--registers", "64", "--json", "-"})
                                      .output);
    EXPECT_EQ(plan["grid"], json({60, 135, 1}));
    EXPECT_EQ(plan["occupancy"], 0.5);
    EXPECT_EQ(plan["limited_by"], "registers");
}

TEST_F(Program, NoFramesConvertsExactly) {
    const std::string table =
        "x,y,z,vx,vy,vz,mass\n0.1,0.2,0.3,1,2,3,0.7\n0.1,0.2,0.3,0,0,0,1e-200\n";
    scratch.file("in.csv", table);
    const json results = report_of(
        {"nbody", "--input", "in.csv", "--frames", "0", "--output", "out.csv"})["results"];
    EXPECT_EQ(contents(scratch / "out.csv"), table);
    EXPECT_EQ(results, json({{"bodies", 2}, {"total_mass", 0.7}}));
}

TEST_F(Program, ACircularOrbitKeepsItsKnownEnergy) {
    scratch.file("pair.txt", "1 -1 0 0 0 -0.5 0\n1 1 0 0 0 0.5 0\n");
    const json results =
        report_of({"nbody", "--input", "pair.txt", "--softening", "0", "--dt", "0.01", "--frames",
                   "3", "--steps-per-frame", "100"})["results"];
    EXPECT_NEAR(results["energy_start"], -0.25, 1e-6);
    EXPECT_NEAR(results["energy_end"], -0.25, 1e-5);
    EXPECT_NEAR(results["time"], 3, 1e-9);
}

TEST_F(Program, RepeatableRunsGiveTheSameBytes) {
    for (const char* name : {"a.csv", "b.csv"})
        report_of({"nbody", "--bodies", "2000", "--frames", "3", "--repeatable", "--output", name});
    EXPECT_EQ(contents(scratch / "a.csv"), contents(scratch / "b.csv"));
}

TEST_F(Program, FailedRunsLeaveTheOutputAlone) {
    scratch.file("out.csv", "precious");
    scratch.file("negative.csv", "x,y,z,vx,vy,vz,m\n0,0,0,0,0,0,-1\n");
    scratch.file("same.csv", "x,y,z,vx,vy,vz,m\n1,0,0,0,0,0,1\n1,0,0,0,0,0,1\n");
    EXPECT_TRUE(refuses({"nbody", "--input", "negative.csv", "--output", "out.csv"}, 2,
                        {"negative.csv", "line 2"}));
    EXPECT_TRUE(refuses(
        {"nbody", "--headless", "--input", "same.csv", "--softening", "0", "--output", "out.csv"},
        1, {"non-finite", "--softening"}));
    EXPECT_EQ(contents(scratch / "out.csv"), "precious");
}

TEST_F(Program, CtrlCInALongStepStillWritesTheFiles) {
    // The notice about the display shows that the program is past its start.
    Process run{baton_command({"nbody", "--device", "cpu", "--bodies", "400000", "--size", "64x64",
                               "--output", "out.tipsy", "--json", "-"}),
                {{"DISPLAY", "WAYLAND_DISPLAY"}, scratch.path()}};
    while (run.errors().empty() && !run.wait_for(0.05)) continue;
    run.wait_for(2);
    run.interrupt();
    ASSERT_EQ(run.wait(), 0) << run.errors();
    EXPECT_LT(json::parse(run.output())["frames"], 120);
    EXPECT_GT(std::filesystem::file_size(scratch / "out.tipsy"), 400'000 * 36);
}

TEST(Settings, ThoseThatTheFirstReleaseSavedAndRefusedLoad) {
    const Scratch scratch;
    for (Words words : {Words{"play", source_folder() / "examples/play/raymarch.cu", "--config",
                              awkward_file("baton-raymarch.ini")},
                        {"profile", "--live", "--config", awkward_file("baton-profile.ini")}}) {
        words.insert(words.end(), {"--headless", "--frames", "1", "--size", "32x32"});
        const ProcessResult result = run_baton(scratch, words);
        EXPECT_EQ(result.status, 0) << result.errors;
    }
}

TEST(Settings, SeveralFilesApplyInOrderAndATraceMayGoToStandardOutput) {
    const Scratch scratch;
    const ProcessResult result = run_baton(
        scratch, {"wave", "--config", scratch.file("a", "headless = on\nframes = 1\nsize = 8x8"),
                  "--config", scratch.file("b", "size = 4x2\nscreenshot = a.png"), "--trace", "-"});
    EXPECT_EQ(read_picture(scratch / "a.png").extent, (Extent{4, 2}));
    EXPECT_TRUE(nlohmann::json::parse(result.output).contains("traceEvents"));
    EXPECT_FALSE(exists(scratch / "-"));
}

TEST(Messages, LaunchTakesTheArchitecturesOfCompile) {
    const Scratch scratch;
    const auto plan = [&](const std::string& arch) {
        return run_baton(scratch, {"launch", "--arch", arch, "--items", "99999", "--json", "-"})
            .output;
    };
    EXPECT_TRUE(mentions(plan("9.0"), {"occupancy"}));
    for (const char* arch : {"sm_90a", "compute_90", "compute_90a"})
        EXPECT_EQ(plan(arch), plan("9.0"));
}

TEST(Messages, FreeMemoryIsWithinTheLimitOnData) {
    const ProcessResult result = run_process(
        {"sh", "-c",
         R"(ulimit -d 1000000; exec "$0" volume --headless --input /dev/zero --extent 1024x1024x512)",
         baton_command({}).front()});
    if (mentions(result.errors, {"Sanitizer"})) GTEST_SKIP() << "a sanitizer needs more than that";
    EXPECT_TRUE(mentions(result.errors, {"it needs 2.5 GiB", "MiB is free"}));
}

} // namespace
} // namespace baton::test
