#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/io/exr.hpp>

#include <lessons/lessons.hpp>

#include <algorithm>
#include <map>

namespace baton::test {
namespace {

TEST(Lessons, AreListedOneToALine) {
    const Scratch scratch;
    const std::string listing = "\n" + run_baton(scratch, {"lesson"}).output;
    EXPECT_EQ(std::ranges::count(listing, '\n'), 9);
    for (const Sample& lesson : lessons::all())
        EXPECT_TRUE(mentions(listing, {"\n" + lesson.name + " "}));
    for (const char* wrong : {"0", "9", "cloths"}) {
        const ProcessResult result = run_baton(scratch, {"lesson", wrong});
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {"no such lesson", "cloth"}));
    }
}

TEST(Lessons, AreShortAndOnlyTheLastCallsGlOrImGui) {
    const Path folder = source_folder() / "samples/lessons";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "the sources are not on this machine";
    std::map<char, std::string> texts{{'8', contents(folder / "../wave/wave.cuh")}};
    for (const auto& file : std::filesystem::directory_iterator{folder})
        if (const char number = file.path().filename().string()[0];
            std::isdigit(number) && !file.path().string().ends_with("_nocuda.cpp"))
            texts[number] += contents(file);
    EXPECT_EQ(texts.size(), lessons::all().size());
    for (const auto& [number, text] : texts) {
        EXPECT_LE(std::ranges::count(text, '\n'), 120) << number;
        EXPECT_EQ(text.find("glad/") != text.npos || text.find("ImGui") != text.npos,
                  number == '8');
    }
}

TEST(Lessons, TheLastSaysThatItNeedsAGpu) {
    const ProcessResult result =
        run_baton({}, {"lesson", "driver", "--device", "cpu", "--headless"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.errors, {"needs an NVIDIA GPU"}));
}

class LessonRuns : public OnEachBackend {
protected:
    Picture run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "lesson");
        arguments.insert(arguments.end(),
                         {"--device", std::string{to_string(GetParam())}, "--headless", "--frames",
                          "4", "--size", "200x120", "--screenshot", "a.png"});
        const ProcessResult result = run_baton(scratch, arguments);
        EXPECT_EQ(result.status, 0) << result.errors;
        return read_picture(scratch / "a.png");
    }

    Scratch scratch;
};
BATON_ON_EACH_BACKEND(LessonRuns);

TEST_P(LessonRuns, EachDrawsSomething) {
    for (const Sample& lesson : lessons::all()) {
        if (lesson.name == "driver" && GetParam() == Backend::cpu) continue;
        EXPECT_GT(lit_share(run({lesson.name})), 0.02) << lesson.name;
    }
}

TEST_P(LessonRuns, TheTiledKernelAgreesWithItsPlainTwin) {
    const Picture tiled = run({"tiles", "--bodies", "1001"});
    EXPECT_LT(compare(tiled, run({"tiles", "--bodies", "1001", "--no-tiled"})).mean, 0.01);
}

TEST_P(LessonRuns, TheTracerSavesItsLightAsItIs) {
    try {
        write_exr(scratch / "a.exr", {{1, 1}, {{}}});
    } catch (const Error& error) {
        GTEST_SKIP() << error.what();
    }
    run({"tracer", "--output", "a.exr"});
    const FloatPicture light = read_exr(scratch / "a.exr");
    EXPECT_EQ(light.extent, (Extent{200, 120}));
    EXPECT_TRUE(std::ranges::all_of(light.pixels, [](Vec4 pixel) { return is_finite(pixel); }));
    EXPECT_TRUE(std::ranges::any_of(light.pixels, [](Vec4 pixel) { return pixel.x > 2; }));
}

} // namespace
} // namespace baton::test
