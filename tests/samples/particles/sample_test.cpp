// The particles sample, run as a user would.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <particles/view_ball.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace baton::test {
namespace {

using Words = std::vector<std::string>;

class ParticlesSample : public testing::Test {
protected:
    ProcessResult run(Words words) const {
        words.insert(words.begin(), {"particles", "--headless", "--size", "160x120"});
        return run_baton(scratch, words);
    }

    nlohmann::json results(Words words) const {
        words.insert(words.end(), {"--json", "-"});
        const ProcessResult result = run(words);
        EXPECT_EQ(result.status, 0) << result.errors;
        return nlohmann::json::parse(result.output)["results"];
    }

    /// Each row's six numbers.
    std::vector<particles::Sphere> rows(const std::string& name) const {
        std::istringstream text{contents(scratch / name)};
        std::string header;
        std::getline(text, header);
        EXPECT_EQ(header, "x,y,z,vx,vy,vz");
        std::vector<particles::Sphere> all;
        char comma = 0;
        for (Vec3 p, v; text >> p.x >> comma >> p.y >> comma >> p.z >> comma >> v.x >> comma >>
                        v.y >> comma >> v.z;)
            all.push_back({p, v});
        EXPECT_TRUE(text.eof());
        return all;
    }

    Vec3 mean_place(Words words) const {
        words.insert(words.end(), {"--output", "mean.csv"});
        EXPECT_EQ(run(words).status, 0);
        const auto all = rows("mean.csv");
        Vec3 sum{};
        for (const particles::Sphere& row : all) sum += row.position;
        return sum / float(all.size());
    }

    Scratch scratch;
};

TEST_F(ParticlesSample, EverySceneShowsSomethingAndReportsWhatItWrites) {
    for (const char* scene : {"dam", "pour", "lattice", "fountain", "smoke"}) {
        SCOPED_TRACE(scene);
        const auto report = results({"--scene", scene, "--particles", "600", "--frames", "40",
                                     "--output", "out.csv", "--screenshot", "out.png"});
        const auto all = rows("out.csv");
        double energy = 0;
        for (const particles::Sphere& row : all) energy += 0.5 * dot(row.velocity, row.velocity);
        EXPECT_EQ(report["particles"], all.size());
        EXPECT_GT(energy, 0);
        EXPECT_NEAR(report["kinetic_energy"].get<double>() / energy, 1, 1e-4);
        EXPECT_GT(report["radius"], 0);
        EXPECT_GT(lit_share(read_picture(scratch / "out.png")), 0.002);
    }
}

TEST_F(ParticlesSample, OneSphereIsEnoughAndTheRasterCanBeNamed) {
    for (const char* raster : {"compute", "gl"}) {
        const auto report =
            results({"--particles", "1", "--radius", "0.125", "--frames", "2", "--raster", raster,
                     "--screenshot", std::string{raster} + ".png"});
        EXPECT_EQ(report["particles"], 1);
        EXPECT_EQ(report["radius"], 0.125);
        EXPECT_EQ(report["raster"], raster);
    }
    EXPECT_LT(compare(read_picture(scratch / "compute.png"), read_picture(scratch / "gl.png")).mean,
              0.25);
}

TEST_F(ParticlesSample, TiltAndTheAttractorMoveThingsTheirWay) {
    const Vec3 tilted = mean_place({"--particles", "20", "--frames", "90", "--ball", "0", "--tilt",
                                    "60", "--tilt-forward", "60", "--gravity", "0.002"});
    EXPECT_GT(tilted.x, 0.3f);
    EXPECT_GT(tilted.z, 0.1f);
    const auto pulled = [&](const char* strength) {
        return mean_place({"--scene", "fountain", "--particles", "600", "--frames", "40",
                           "--attractor", strength})
            .x;
    };
    EXPECT_GT(pulled("20"), pulled("0") + 0.03f);
}

TEST_F(ParticlesSample, WhatCannotWorkIsRefusedWithItsLimit) {
    const ProcessResult crowded = run({"--particles", "100000", "--radius", "0.1"});
    EXPECT_EQ(crowded.status, 2);
    EXPECT_TRUE(mentions(crowded.errors, {"100000", "at most"}));
    // The first limit that it names allows for drawing, so that no second refusal follows.
    for (const auto& [scene, each] : {std::pair{"dam", "at 117 bytes"},
                                      {"fountain", "at 105 bytes"},
                                      {"smoke", "at 123 bytes"}}) {
        const ProcessResult vast =
            run({"--scene", scene, "--particles", "2147483647", "--device", "cpu"});
        EXPECT_EQ(vast.status, 2);
        EXPECT_TRUE(mentions(vast.errors, {"at most", each}) ||
                    mentions(vast.errors, {"the limit is"}))
            << vast.errors;
    }
    EXPECT_EQ(run({"--particles", "0"}).status, 2);
}

TEST_F(ParticlesSample, ARunThatBlowsUpStopsAndWritesNothing) {
    const ProcessResult result =
        run({"--particles", "500", "--spring", "1e30", "--shear", "1e30", "--gravity", "0.01",
             "--frames", "60", "--output", "out.csv"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.errors, {"finite"}));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out.csv"));
}

TEST_F(ParticlesSample, AFlagOfAnotherSceneGetsANotice) {
    const ProcessResult result = run({"--scene", "smoke", "--particles", "9", "--frames", "1",
                                      "--spring", "0.2", "--raster", "compute"});
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(mentions(result.errors, {"smoke", "spring is not used", "raster is not used"}));
}

TEST_F(ParticlesSample, WithNoFramesTheSettingsAreStillCheckedAndReported) {
    EXPECT_EQ(results({"--particles", "9", "--frames", "0", "--substeps", "5"})["substeps"], 5);
    EXPECT_EQ(run({"--particles", "9", "--frames", "0", "--gravity", "1e7"}).status, 2);
}

TEST(Ball, FollowsADragThatStartsOnItAndLeavesOthersToTheCamera) {
    const gl::HeadlessContext headless;
    const Interop interop{headless.context(), Device{{.backend = Backend::cpu}}};
    Queue queue{interop.device()};
    Painter painter{interop};
    const Canvas canvas{headless.context(), {200, 200}};
    Camera camera{.distance = 4, .yaw = 0, .pitch = 0};
    Look look;
    particles::BallDriver ball{0.01f};
    const auto hold = [&](Mouse mouse, int frames) {
        for (int i = 0; i < frames; ++i, mouse.left_drag = {}) {
            camera.handle(mouse, canvas.size());
            Frame frame{
                {queue, painter, canvas, camera, look, {mouse}, {.advancing = true}, true, false}};
            ball.move(frame, {.radius = 0.2f, .stir = 0, .depth = 0.5f, .time = 0.5f});
        }
    };
    const auto pixel_of_ball = [&] {
        const Vec4 clip =
            camera.projection(canvas.size()) * camera.view() * glm::vec4(Vec4{ball.centre(), 1});
        return 100 * (clip.xy() / clip.w + 1);
    };

    hold({}, 200);
    const Vec2 start = pixel_of_ball(), drag{-50, 40};
    hold({.position = start}, 1);
    hold({.position = start + drag, .left_drag = drag, .left = true}, 60);
    hold({}, 60);
    EXPECT_LT(length(pixel_of_ball() - (start + drag)), 0.5f);
    EXPECT_EQ(camera.yaw, 0);

    // From beside it, and across it.
    const Vec3 left_at = ball.centre();
    hold({.position = start, .left = true}, 1);
    hold({.position = start + drag, .left_drag = drag, .left = true}, 5);
    EXPECT_GT(camera.yaw, 0.5f);
    EXPECT_LT(length(ball.centre() - left_at), 1e-4f);
}

} // namespace
} // namespace baton::test
