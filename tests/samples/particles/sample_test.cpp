// The particles sample, run as a user would.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <particles/spheres/spheres.hpp>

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

} // namespace
} // namespace baton::test
