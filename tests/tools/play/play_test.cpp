// baton play, as a user runs it.
#include "baton_play_checks.hpp"
#include "baton_play_files.hpp"

#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/app/command_line.hpp>
#include <baton/core/process.hpp>
#include <baton/io/photo.hpp>
#include <baton/io/picture.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <support/program.hpp>

namespace baton::test {
namespace {

std::string painting(const std::string& colour, const std::string& before = "") {
    return "using namespace baton;\n" + before +
           "\nBATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {\n"
           "    image[at] = " +
           colour + ";\n}\n";
}

IVec3 levels(Rgba8 pixel) {
    return {pixel.x.bits, pixel.y.bits, pixel.z.bits};
}

class Playing : public OnEachBackend {
protected:
    Words command(const Words& more) const {
        Words words{own_program().replace_filename("baton"),
                    "play",
                    file,
                    "--headless",
                    "--device",
                    std::string{to_string(GetParam())},
                    "--size",
                    "32x16",
                    "--screenshot",
                    folder / "shot.png",
                    "--json",
                    "-"};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    ProcessResult play(std::string_view source, const Words& more = {"--frames", "1"}) const {
        write_file(file, source);
        return run_process(command(more));
    }

    /// Runs until `stop`. The source must have a bad index, whose report shows that it has started.
    void start(std::string_view source) {
        write_file(file, source);
        running_.emplace(command({"--frames", "2000000000"}));
        await("is outside");
    }

    /// Waits for something new on standard error. The limit only keeps a failure from hanging.
    void await(std::string_view words) {
        for (int tries = 0; tries < 6000 && !running_->wait_for(0.02); ++tries) {
            const auto at = running_->errors().find(words, heard_);
            if (at == std::string::npos) continue;
            heard_ = at + words.size();
            return;
        }
        throw std::runtime_error{"no \"" + std::string{words} + "\" in: " + running_->errors()};
    }

    nlohmann::json stop() {
        running_->interrupt();
        running_->wait();
        return nlohmann::json::parse(running_->output())["results"];
    }

    Picture shot() const { return read_picture(folder / "shot.png"); }
    IVec3 corner() const { return levels(shot().pixels.at(0)); }

    const Scratch folder;
    const Path file = folder / "my \"kernel\" $(x).cu";

private:
    std::optional<Process> running_;
    Index heard_ = 0;
};

BATON_ON_EACH_BACKEND(Playing);

const std::string red_with_bad_index = painting("Vec4{1, 0, 0, 1} + play.previous[{-1, 5}]");

TEST_P(Playing, GivesTimeThePreviousFrameAndSliders) {
    const std::string source =
        painting("{play.previous[at].x + gain / 255, play.time * 60 / 255, size / 255.0f, 1}",
                 "BATON_SLIDER(gain, 2, 0, 10);\nBATON_INT_SLIDER(size, 7, 0, 9);");
    const ProcessResult result = play(source, {"--frames", "5", "--gain", "3"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(corner(), IVec3(15, 5, 7));

    const ProcessResult refused = play(source, {"--slider-size", "10"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(mentions(refused.errors, {"--slider-size", "from 0 to 9"}));
}

TEST_P(Playing, EvolvesAStateSeveralStepsAFrame) {
    const ProcessResult result = play(painting("play.state[at] / 255", R"(
        BATON_INT_SLIDER(steps, 3, 1, 9);
        BATON_KERNEL(evolve, Index2 at, Span2<Vec4> next, Play play) {
            next[at] = {play.state[at].x + 1, float(play.step), float(play.frame), 255};
        })"),
                                      {"--frames", "4"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(corner(), IVec3(12, 11, 3));
}

TEST_P(Playing, PassesAnInputPictureThroughUnchanged) {
    Picture input{{32, 16}};
    for (int i = 0; i < 32 * 16; ++i)
        input.pixels.emplace_back(Vec4{float(i % 256), float(i % 32), float(i >> 5), 255} / 255);
    write_png(folder / "in.png", input);
    const ProcessResult result = play(painting("sample(play.input, at.uv())"),
                                      {"--frames", "1", "--input", folder / "in.png"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(std::ranges::equal(shot().pixels, input.pixels, {}, levels, levels));
}

TEST_P(Playing, TakesAJpegAsItsInput) {
    write_photo(folder / "in.jpg", {{8, 8}, std::vector<Rgba8>(64, Rgba8{1.0f, 0.5f, 0.0f, 1.0f})});
    const ProcessResult result = play(painting("sample(play.input, at.uv())"),
                                      {"--frames", "1", "--input", folder / "in.jpg"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_NEAR(shot().pixels[0].y.bits, 128, 2);
}

TEST_P(Playing, SuppliesGlslAndMathButLetsOwnNamesWin) {
    const ProcessResult result = play(play_checks::shader_style_cu.text());
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(corner(), IVec3(255));
    EXPECT_EQ(result.errors.find("warning"), std::string::npos) << result.errors;
}

TEST_P(Playing, AHeadersNamesWinToo) {
    folder.file("math.h", "float mod(float x, float y) { return x / y; }");
    const ProcessResult result =
        play(painting("{mod(1, 5), step(0, 1), 0, 1}", "#include \"math.h\""));
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(corner(), IVec3(51, 255, 0));
}

TEST_P(Playing, KeepsWhatAKernelPrintsOutOfTheReport) {
    const ProcessResult result = play(painting(R"({}; if (at.x + at.y == 0) printf("hello\n"))"));
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(nlohmann::json::accept(result.output)) << result.output;
    EXPECT_TRUE(mentions(result.errors, {"hello"}));
}

TEST_P(Playing, NeverWritesOverItsSource) {
    for (const char* flag : {"--json", "--trace"}) {
        const ProcessResult result = play(painting("{}"), {"--frames", "1", flag, file});
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {"the same file"}));
        EXPECT_EQ(contents(file), painting("{}"));
    }
}

TEST_P(Playing, ReportsABadIndexAndReloadsHoweverTheFileIsSaved) {
    start(red_with_bad_index);
    // As some editors do: the old file steps aside before the new one comes.
    rename(file, folder / "backup");
    await("No such file");
    folder.file("colour.cuh", "#define COLOUR Vec4(0, 0, 1, 1)");
    rename(folder.file("draft", painting("COLOUR", "#include \"colour.cuh\"")), file);
    await("reloaded");
    folder.file("colour.cuh", "BATON_SLIDER(green, 1, 0, 1);\n#define COLOUR Vec4(0, green, 0, 1)");
    await("reloaded");

    const nlohmann::json results = stop();
    EXPECT_EQ(corner(), IVec3(0, 255, 0));
    EXPECT_EQ(results["reloads"], 2);
    EXPECT_EQ(results["bad_index"], nullptr);
    EXPECT_EQ(results["error"], nullptr);
}

TEST_P(Playing, ChecksEveryKindOfSpan) {
    const auto expect_report = [&](const std::string& access, std::string_view report) {
        const ProcessResult result = play(painting(access));
        EXPECT_EQ(result.status, 0);
        EXPECT_TRUE(mentions(result.errors, {report}));
    };
    expect_report("Span<Vec4>(image.data(), 9)[Index(-2)] = Vec4(1)",
                  "(-2) is outside a span of 9");
    expect_report("Span3<Vec4>(image.data(), {2, 3, 4})[{0, 1, 4}]",
                  "(0, 1, 4) is outside a span of 2x3x4");
    expect_report("Surface<Vec4>(0, {2, 2}).read({2, 0})", "(2, 0) is outside a span of 2x2");
}

TEST_P(Playing, KeepsTheLastGoodKernelAfterAnError) {
    start(red_with_bad_index);
    write_file(file, painting("tpyo"));
    await("image[at] = tpyo;");

    const nlohmann::json results = stop();
    EXPECT_EQ(corner(), IVec3(255, 0, 0));
    EXPECT_EQ(results["bad_index"], "index (-1, 5) is outside a span of 32x16");
    const std::string line = GetParam() == Backend::cuda ? ".cu(4)" : ".cu:4:";
    EXPECT_TRUE(mentions(results["error"].get<std::string>(), {line}));
}

TEST_P(Playing, EndsAHeadlessRunThatHasNothingToPlay) {
    const auto expect_refusal = [&](const std::string& source, std::string_view words) {
        const ProcessResult result = play(source);
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {words}));
        EXPECT_FALSE(exists(folder / "shot.png"));
    };
    expect_refusal("", "must define BATON_KERNEL(paint, Index2 at");
    expect_refusal(painting("{}", "BATON_KERNEL(evolve, Index i) {}"),
                   "must define BATON_KERNEL(evolve");
    expect_refusal(painting("{}", "BATON_SLIDER(x, 5, 0, 1);"), "first, lowest and highest");
    if (GetParam() == Backend::cpu)
        expect_refusal(painting("Vec4(lost(1))", "float lost(float);"), "lost(float)");
    expect_refusal(std::string(2 << 20, ' '), "cannot read");
}

TEST_P(Playing, DrawsEachExample) {
    for (const Source* example : play_files::all) {
        SCOPED_TRACE(example->name());
        const ProcessResult result = play(example->text(), {"--frames", "8", "--size", "96x54"});
        ASSERT_EQ(result.status, 0) << result.errors;
        EXPECT_EQ(nlohmann::json::parse(result.output)["results"]["bad_index"], nullptr);
        std::set<int> colours;
        for (const Rgba8 pixel : shot().pixels) colours.insert(dot(levels(pixel), {65536, 256, 1}));
        EXPECT_GT(colours.size(), 200U);
        // The middle is -0.7, which lies in the set.
        if (example == &play_files::mandelbrot_cu) {
            EXPECT_EQ(levels(shot().pixels.at(27 * 96 + 49)), IVec3(0));
        }
    }
}

TEST(Play, RefusesWhatIsNoFile) {
    const Path program = own_program().replace_filename("baton");
    for (const Words& words : {Words{program, "play"}, Words{program, "play", "/no/such.cu"},
                               Words{program, "play", "/dev/null"}})
        EXPECT_EQ(run_process(words).status, 2) << words.back();
    EXPECT_TRUE(mentions(run_process({program, "play", "--help"}).output, {"FILE.cu", "--input"}));
}

TEST_P(Playing, SettingsTellNamesApartByCase) {
    play(contents(awkward_file("sliders.cu.txt")),
         {"--frames", "1", "--config", awkward_file("R.ini")});
    EXPECT_EQ(corner().x, 255);
    EXPECT_NEAR(corner().y, 127.5, 0.5);
    play(painting("{r, R, 0, 1}", "BATON_SLIDER(r, 0, 0, 1);\nBATON_SLIDER(R, 0, 0, 1);"),
         {"--frames", "1", "--config", awkward_file("R.ini")});
    EXPECT_EQ(corner(), (IVec3{0, 255, 0}));
}

class PlayingOnTheCpu : public testing::Test {
protected:
    Words command(const std::string& source) const {
        return baton_command({"play", scratch.file("a.cu", source), "--device", "cpu", "--headless",
                              "--size", "16x16", "--frames", "1"});
    }
    ProcessOptions with(const std::string& compiler) const {
        return {{"CXX=" + compiler, "TMPDIR=" + temporary.path().string()}};
    }
    void TearDown() override { EXPECT_TRUE(is_empty(temporary.path())); }

    const Scratch scratch, temporary;
};

TEST_F(PlayingOnTheCpu, ACrashIsNamed) {
    const std::string deep =
        "int down(int n) { volatile int own[99]{n}; return n < 0 ? 0 : down(n + 1) + own[0]; }";
    const std::string wide =
        "int wide(int n) { volatile int own[1 << 26]; own[n] = n; return own[n]; }";
    for (const auto& [source, cause] :
         {std::pair{contents(awkward_file("div0.cu.txt")), "by zero"},
          {painting("Vec4(float(down(at.x)))", deep), "overflowed its stack"},
          {painting("Vec4(float(wide(at.x)))", wide), "overflowed its stack"},
          {painting("Vec4(*(volatile float*)(8 + 8L * at.x))"), "address"}}) {
        const ProcessResult result = run_process(command(source), with("env c++ -w"));
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {"paint crashed", cause}));
    }
}

TEST_F(PlayingOnTheCpu, ACompilerThatIsTooOldIsNamed) {
    const Path old = scratch.file("old", "exec c++ \"$@\" -std=c++14");
    EXPECT_TRUE(mentions(run_process(command(painting("{}")), with("sh " + old.string())).errors,
                         {"too old", "CXX"}));
}

TEST_F(PlayingOnTheCpu, CtrlCInTheFirstCompileIsNoErrorInTheFile) {
    const Path slow = scratch.file("slow", "kill -INT $PPID; sleep 99");
    const std::string errors =
        run_process(command(painting("{}")), with("sh " + slow.string())).errors;
    EXPECT_TRUE(mentions(errors, {"stopped"}));
    EXPECT_FALSE(mentions(errors, {"did not compile"}));
}

} // namespace
} // namespace baton::test
