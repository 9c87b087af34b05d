// The splats sample, run as a user would.
#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

#include <splats/navigator.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

double decibels(const Picture& a, const Picture& b) {
    double squares = a.extent == b.extent ? 0 : INFINITY;
    for (Index i = 0; a.extent == b.extent && i < a.pixels.size(); ++i) {
        const Vec3 gap = Vec4(a.pixels[i]).xyz() - Vec4(b.pixels[i]).xyz();
        squares += dot(gap, gap) / 3;
    }
    return -10 * std::log10(squares / double(a.pixels.size()));
}

std::string camera_named(const std::string& name, int width) {
    return nlohmann::json{{"img_name", name},
                          {"width", width},
                          {"height", 48},
                          {"position", {0, 0, 4}},
                          {"rotation", {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
                          {"fx", 80},
                          {"fy", 80}}
        .dump();
}

class SplatsSample : public OnEachBackend {
protected:
    ProcessResult run(Words words) const {
        words.insert(words.begin(),
                     {"splats", "--headless", "--device", std::string{to_string(GetParam())}});
        return run_baton(scratch, words);
    }
    Picture check_view(const std::string& input) const {
        const ProcessResult result =
            run({"--input", data_file("splats/" + input), "--cameras",
                 data_file("splats/check-camera.json"), "--output", "views"});
        EXPECT_EQ(result.status, 0) << result.errors;
        return read_picture(scratch / "views/view2.png");
    }

    Scratch scratch;
};
BATON_ON_EACH_BACKEND(SplatsSample);

TEST_P(SplatsSample, TheCheckCameraGivesTheCheckPicture) {
    SKIP_WITHOUT_FILE(data_file("splats/check.png"));
    EXPECT_GT(decibels(check_view("playbot"), read_picture(data_file("splats/check.png"))), 60);
}

TEST_P(SplatsSample, EveryFormatGivesTheSamePicture) {
    SKIP_WITHOUT_FILE(data_file("splats/small.ply"));
    const Picture expected = check_view("small.ply");
    EXPECT_GT(lit_share(expected), 0.01);
    for (const char* name : {"small.compressed.ply", "small.sog", "small-v3.spz", "small-v4.spz"})
        EXPECT_GT(decibels(check_view(name), expected), 45) << name;
}

TEST_P(SplatsSample, ItOpensAtTheFirstCameraAndWritesEach) {
    scratch.file("cameras.json",
                 "[" + camera_named("a", 64) + "," + camera_named("../b", 20) + "]");
    const ProcessResult result =
        run({"--splats", "5000", "--cameras", "cameras.json", "--output", "out", "--size", "64x48",
             "--frames", "1", "--screenshot", "first.png", "--json", "-"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const auto results = nlohmann::json::parse(result.output)["results"];
    EXPECT_NEAR(results["splats"].get<double>(), 5000, 1000);
    EXPECT_EQ(results["degree"], 1);
    const Picture first = read_picture(scratch / "out/a.png");
    EXPECT_GT(lit_share(first), 0.1);
    EXPECT_LE(compare(first, read_picture(scratch / "first.png")).worst, 1);
    EXPECT_EQ(read_picture(scratch / "out/.._b.png").extent, Extent(20, 48));
}

TEST_P(SplatsSample, OneSideOfTheBoxCrops) {
    const auto lit = [&](const std::string& top) {
        run({"--splats", "5000", "--size", "64x48", "--frames", "1", "--max-y", top, "--screenshot",
             "a.png"});
        return lit_share(read_picture(scratch / "a.png"));
    };
    EXPECT_LT(lit("-0.5"), 0.7 * lit("5"));
}

TEST_P(SplatsSample, AClickFindsThePointUnderIt) {
    const Vec3 centre{0.4f, -0.3f, 0.2f};
    const Splats one{queue(), {{centre}, {{1, 0, 0, 0}}, {Vec3(0.02f)}, {1}, {Vec3{}}}};
    const Camera camera;
    const Viewpoint viewpoint{camera.view(), camera.projection({300, 200})};
    const Vec4 clip = viewpoint.projection * (viewpoint.view * Vec4{centre, 1});
    const Vec2 size{300, 200}, pixel = (clip.xy() / clip.w + 1) * size / 2;
    EXPECT_LT(length(splats::point_at(queue(), one, {}, viewpoint, size, pixel).value() - centre),
              2e-3f);
    EXPECT_FALSE(splats::point_at(queue(), one, {}, viewpoint, size, pixel + 20));
}

TEST_P(SplatsSample, RefusesOutputThatCannotBeRight) {
    scratch.file("twice.json", "[" + camera_named("a", 8) + "," + camera_named("a", 8) + "]");
    EXPECT_TRUE(mentions(run({"--output", "out"}).errors, {"--cameras"}));
    EXPECT_TRUE(mentions(run({"--cameras", "twice.json", "--output", "out"}).errors,
                         {"two cameras", "a.png"}));
    EXPECT_FALSE(exists(scratch / "out"));
}

} // namespace
} // namespace baton::test
