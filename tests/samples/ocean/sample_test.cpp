// The ocean sample, run as a user would.
#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

#include <ocean/view.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

class OceanSample : public OnEachBackend {
protected:
    ProcessResult run(std::vector<std::string> words) const {
        words.insert(words.begin(), {"ocean", "--headless", "--size", "160x90", "--shading", "0.2",
                                     "--device", std::string{to_string(GetParam())}});
        return run_baton(scratch, words);
    }

    Scratch scratch;
};
BATON_ON_EACH_BACKEND(OceanSample);

TEST_P(OceanSample, CoversThePictureAndReportsItsWaves) {
    const ProcessResult result = run(
        {"--frames", "2", "--wind", "10", "--sun", "50", "--screenshot", "sea.png", "--json", "-"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const auto results = nlohmann::json::parse(result.output)["results"];
    EXPECT_NEAR(results["significant_height"].get<double>(), 2.13, 0.06);
    // Below the horizon, all that the mesh misses is black.
    const Picture picture = read_picture(scratch / "sea.png");
    int gaps = 0;
    for (const Rgba8 pixel : picture.pixels) gaps += pixel.z.bits < 40 ? 1 : 0;
    EXPECT_EQ(gaps, 0);
}

TEST_P(OceanSample, RefusesBadFlags) {
    for (const auto& [flag, value] : {std::pair{"--cells", "100"}, {"--wind", "0"}}) {
        const ProcessResult result = run({flag, value});
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {flag, value}));
    }
}

TEST(OceanGrid, LiesUnderTheScreenWhereverTheCameraGoes) {
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        Camera camera{.target = Vec3{50 * random.direction()},
                      .distance = expf(random.uniform(-5, 10)),
                      .yaw = random.uniform(-4, 4),
                      .pitch = random.uniform(-1.55f, 1.55f)};
        const IVec2 size{int(random.uniform(400, 2000)), int(random.uniform(400, 2000))};
        const float wave_height = random.uniform(0, 9);
        const ocean::ProjectedGrid grid = ocean::project_grid(camera, size, wave_height);
        EXPECT_GT(grid.rays.eye.y, wave_height);

        for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const Vec2 rest_position = grid.rest_position(corner);
            const Vec4 clip = camera.projection(size) * camera.view() *
                              glm::vec4{rest_position.x, 0, rest_position.y, 1};
            EXPECT_GT(clip.w, 0);
            EXPECT_GT((2 * corner.x - 1) * clip.x / clip.w, 1);
            const float top = min(grid.horizon() / grid.rays.corner.y, 1.0f) - 1e-3f;
            EXPECT_TRUE(corner.y == 0 ? clip.y / clip.w < -1 : clip.y / clip.w > top);
            EXPECT_LT(grid.edge_fade(corner), 1e-6f);
        }
    }
}

} // namespace
} // namespace baton::test
