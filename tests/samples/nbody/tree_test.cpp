#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/files.hpp>
#include <support/program.hpp>

#include <nbody/files/files.hpp>
#include <nbody/reference.hpp>
#include <nbody/scenes.hpp>
#include <nbody/tree_panel.hpp>

#include <baton/io/picture.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace nbody {
namespace {

using namespace baton;
using namespace baton::test;

/// With positions that a float holds exactly.
Bodies bodies_at(Index count, const std::function<Vec3(Random&, Index)>& place) {
    Bodies bodies;
    Random random{count};
    for (Index i = 0; i < count; ++i)
        bodies.all.push_back({DVec3(place(random, i)), {}, 1 / double(count)});
    return bodies;
}

Vec3 in_ball(Random& random, Index /*i*/ = 0) {
    const float radius = random.normal();
    return radius * random.direction();
}

/// Haloes of many sizes in a box, among scattered bodies.
Vec3 in_clustered_box(Random& random, Index i) {
    const auto halo = Uint64(std::pow(200.0f, random.uniform()));
    Random place = i % 3 == 0 ? Random{1, i} : Random{2, halo};
    const Vec3 centre{place.uniform(), place.uniform(), place.uniform()};
    return 100 * centre + in_ball(random) * (2 / std::cbrt(float(halo)));
}

class TreeGravity : public OnEachBackend {
protected:
    std::unique_ptr<Simulation> after_a_step(const Bodies& bodies, double softening,
                                             SimulationOptions options = {}) {
        options.method = Method::tree;
        auto simulation = Simulation::make(queue(), bodies, Statistics{bodies}, options);
        simulation->step({0, softening, false, true});
        return simulation;
    }

    void expect_within_limits(Bodies bodies, double softening, std::string_view name) {
        for (const Accuracy accuracy : {Accuracy::normal, Accuracy::fine}) {
            const auto simulation = after_a_step(bodies, softening, {.accuracy = accuracy});
            simulation->read_back(bodies);
            const ForceError error{
                body_errors(bodies, softening, simulation->accelerations(), 500)};
            EXPECT_LE(error.median, accuracy == Accuracy::fine ? 1.3e-4 : 7.5e-4) << name;
            EXPECT_LE(error.percentile_99, accuracy == Accuracy::fine ? 5e-4 : 3e-3) << name;
        }
    }
};
BATON_ON_EACH_BACKEND(TreeGravity);

TEST_P(TreeGravity, EverySceneIsWithinTheLimits) {
    for (const std::string& scene : scene_names()) {
        const Bodies bodies = make_scene(scene, 12'000, 1);
        for (const double softening : {0.001, Statistics{bodies}.softening})
            expect_within_limits(bodies, softening, scene);
    }
}

TEST_P(TreeGravity, SoIsADiscOfMillions) {
    if (GetParam() == Backend::cpu) GTEST_SKIP() << "eight million bodies need a GPU";
    const auto simulation = after_a_step(make_scene("disc", 1 << 23, 1, 1 << 15), 0.002);
    EXPECT_LE(ForceError{simulation->tree()->measure_errors(2048)}.median, 7.5e-4);
}

TEST_P(TreeGravity, SoAreClustersAndUnequalMasses) {
    expect_within_limits(bodies_at(12'000, in_clustered_box), 0.02, "clusters");
    Bodies unequal = bodies_at(12'000, in_ball);
    Random random{3};
    for (Body& body : unequal.all)
        body.mass = random.uniform() < 0.1f ? 0 : std::pow(1e-9, random.uniform());
    expect_within_limits(unequal, 0, "unequal");
}

TEST_P(TreeGravity, SoAreClumpsThatShareACellWithADistantOne) {
    for (Uint64 seed = 0; seed < 12; ++seed) {
        Random choose{seed};
        const float reach = std::pow(1000.0f, choose.uniform()),
                    size = std::pow(0.02f, choose.uniform());
        const Vec3 first = reach * choose.direction(), second = first + reach * choose.direction();
        const auto place = [&](Random& random, Index i) {
            return i % 4 == 0 ? first + size * in_ball(random) : second + in_ball(random);
        };
        expect_within_limits(bodies_at(4200, place), 0.01, "seed " + std::to_string(seed));
    }
}

TEST_P(TreeGravity, SoIsASystemNoLargerThanItsSoftening) {
    for (const double softening : {0.2, 1.0})
        expect_within_limits(make_scene("plummer", 8000, 1), softening, "soft");
}

TEST_P(TreeGravity, TheSampledErrorShowsWhatSinglePrecisionLoses) {
    Bodies binaries = bodies_at(200, in_ball);
    for (Index i = 0; i < 200; i += 2)
        binaries.all[i].position = binaries.all[i + 1].position + 1e-6 / 3;
    EXPECT_GT(
        ForceError{after_a_step(binaries, 1e-7, {Precision::full})->tree()->measure_errors(64)}
            .median,
        0.01);
}

TEST_P(TreeGravity, SoIsAnyCount) {
    for (const Index count : {1, 2, 3, 8, 9, 63, 64, 65, 129, 1000})
        expect_within_limits(bodies_at(count, in_ball), 0, std::to_string(count));
}

TEST_P(TreeGravity, SoAreBodiesAtOnePointAndOneFarAway) {
    const auto place = [](Random& random, Index i) {
        return i == 1       ? Vec3{1e6f, 3e5f, -2e5f}
               : i % 2 == 0 ? Vec3{0.25f, 0.5f, 0.125f}
                            : in_ball(random);
    };
    expect_within_limits(bodies_at(10'000, place), 0.01, "half at one point");
    const auto all = after_a_step(bodies_at(100'000, [](Random&, Index) { return Vec3(1); }), 0.01);
    EXPECT_EQ(all->accelerations().back(), DVec3{});
    EXPECT_NEAR(all->take_energies(true).at(0).potential, -50, 0.01);
}

TEST_P(TreeGravity, SoIsADeepTreeWithMoreLeavesThanFit) {
    // In each cluster, every body is half as far from the corner as the one before.
    const auto place = [](Random&, Index i) {
        const Index cluster = i / 36, n = std::min<Index>(i % 36, 27);
        Vec3 at = 1 + Vec3(IVec3{int(cluster % 8), int(cluster / 8 % 8), int(cluster / 64)}) / 8;
        at[int(n % 3)] += std::ldexp(1.0f, -4 - int(n / 3));
        return at;
    };
    expect_within_limits(bodies_at(Index{36} * 512, place), 1e-4, "chains");
}

TEST_P(TreeGravity, TheEnergyAndTheSampledErrorAgreeWithPlainSums) {
    Bodies bodies = make_scene("collision", 4000, 1);
    bodies.g = 40;
    for (const Precision precision : {Precision::single, Precision::full}) {
        const auto simulation = after_a_step(bodies, 0.01, {precision});
        EXPECT_NEAR(simulation->take_energies(true).at(0).total() / total_energy(bodies, 0.01), 1,
                    2e-4);
        const ForceError plain{body_errors(bodies, 0.01, simulation->accelerations(), 4000)};
        EXPECT_NEAR(ForceError{simulation->tree()->measure_errors(2048)}.median / plain.median, 1,
                    0.1);
    }
}

TEST_P(TreeGravity, TunedSplitAndRepeatedWalksAgree) {
    const Bodies bodies = make_scene("collision", 5000, 1);
    const std::vector<DVec3> whole = after_a_step(bodies, 0.01)->accelerations();
    EXPECT_TRUE(whole == after_a_step(bodies, 0.01, {.launch_us = 0.001})->accelerations());
    const std::vector<DVec3> twin =
        after_a_step(bodies, 0.01, {.element_kernels = true})->accelerations();
    std::vector<double> gaps(twin.size());
    for (Index i = 0; i < twin.size(); ++i) gaps[i] = length(whole[i] - twin[i]) / length(twin[i]);
    EXPECT_LT(quantile(gaps, 0.9), 1e-5); // Rounding tips the choice of a few cells.
}

TEST_P(TreeGravity, AStepThatIsAbandonedAtAnyPointLeavesNoTrace) {
    const Bodies bodies = make_scene("plummer", 700, 1);
    const auto simulation = Simulation::make(queue(), bodies, Statistics{bodies},
                                             {.method = Method::tree, .launch_us = 0.001});
    for (const int slices : {3, 25, 50}) {
        simulation->start({0.01, 0.01});
        for (int i = 0; i < slices; ++i) simulation->proceed();
        ASSERT_TRUE(simulation->in_step());
        simulation->abandon_step();
    }
    simulation->step({0, 0.01});
    EXPECT_LT(force_error(bodies, 0.01, simulation->accelerations()), 2e-3);
}

TEST_P(TreeGravity, TheOutlinedCellsHoldMostBodiesOnce) {
    Bodies bodies = bodies_at(20'000, in_ball);
    const auto simulation = after_a_step(bodies, 0.01);
    const std::vector<Vec3> ends =
        queue().download(simulation->tree()->outline(simulation->to_world()));
    Buffer<Vec4> placed{device(), bodies.all.size()};
    simulation->write_positions(placed);
    std::vector<Vec4> stars = queue().download(placed);
    stars.resize(300);
    Index inside = 0;
    for (const Vec4 star : stars) {
        Index boxes = 0;
        for (Index i = 0; i < ends.size(); i += 24) {
            const Vec3 a = star.xyz() - ends[i], b = star.xyz() - ends[i + 7];
            boxes += a.x * b.x < 0 && a.y * b.y < 0 && a.z * b.z < 0;
        }
        ASSERT_LE(boxes, 1);
        inside += boxes;
    }
    EXPECT_GT(inside, 240);
}

TEST_P(TreeGravity, TakesAtMost200BytesABody) {
    EXPECT_LE(Simulation::bytes_per_body({.method = Method::tree}), 150);
    if (GetParam() == Backend::cpu) return; // Its free memory is not exact.
    const Bodies bodies = make_scene("plummer", 2'000'000, 1, 1 << 15);
    const Index before = device().free_memory();
    const auto simulation = after_a_step(bodies, 0.001);
    EXPECT_LE(before - std::min(before, device().free_memory()), 200 * bodies.all.size());
}

TEST(Method, AutoIsDirectWhereResultsAreKept) {
    const Scratch scratch;
    const auto run = [&](Words words) {
        words.insert(words.begin(), {"nbody", "--device", "cpu", "--headless", "--size", "32x32",
                                     "--frames", "1", "--json", "-"});
        return run_baton(scratch, words);
    };
    const auto results = [&](const Words& words) {
        return nlohmann::json::parse(run(words).output)["results"];
    };
    EXPECT_EQ(results({})["method"], "direct");
    const auto by_tree = results({"--bodies", "9000"});
    EXPECT_EQ(by_tree["method"], "tree");
    EXPECT_LT(by_tree["force_error_median"], 7.5e-4);
    for (const Words& keeps : {Words{"--output", "a.csv"},
                               {"--input", "a.csv"},
                               {"--repeatable"},
                               {"--precision", "double"}}) {
        Words words{"--bodies", "9000"};
        words.insert(words.end(), keeps.begin(), keeps.end());
        EXPECT_EQ(results(words)["method"], "direct") << keeps[0];
    }
    EXPECT_EQ(results({"--input", "a.csv", "--method", "tree"})["method"], "tree");
    EXPECT_TRUE(
        mentions(run({"--bodies", "20000", "--repeatable"}).errors, {"slow", "--method tree"}));
}

TEST(Method, GScalesTheForces) {
    const Scratch scratch;
    scratch.file("pair.csv", "mass,x,y,z,vx,vy,vz\n2,0,0,0,0,0,0\n3,4,0,0,0,0,0\n");
    const ProcessResult result =
        run_baton(scratch, {"nbody", "--headless", "--input", "pair.csv", "--g", "10",
                            "--softening", "0", "--frames", "1", "--size", "32x32", "--json", "-"});
    EXPECT_NEAR(nlohmann::json::parse(result.output)["results"]["energy_start"].get<double>(), -15,
                1e-5);
}

TEST_P(TreeGravity, GadgetsGalaxiesPassEachOtherAsTheyDoByAllPairs) {
    const Path path = data_file("gadget/galaxy_littleendian.dat");
    SKIP_WITHOUT_FILE(path);
    if (GetParam() == Backend::cpu)
        GTEST_SKIP() << "thousands of steps of 60,000 bodies need a GPU";
    const Bodies start = read_bodies(path, {.notify = [](std::string_view) {}});
    const Statistics stats{start};
    const auto separations = [&](Method method) {
        const auto simulation = Simulation::make(queue(), start, stats, {.method = method});
        std::vector<double> all;
        Bodies now = start;
        // The discs first pass at about 1, in the file's unit of time.
        while (simulation->time() < 1.5) {
            for (int i = 0; i < 50; ++i)
                simulation->step({stats.dt, stats.softening, false, i == 49});
            simulation->read_back(now);
            DVec3 gap{};
            for (Index i = 40'000; i < 50'000; ++i)
                gap += now.all[i].position - now.all[i + 10'000].position;
            all.push_back(length(gap) / 10'000);
        }
        const std::vector<Energy> energies = simulation->take_energies(true);
        for (const Energy& energy : energies)
            EXPECT_NEAR(energy.total() / energies[0].total(), 1, 0.005);
        return all;
    };
    const std::vector<double> tree = separations(Method::tree),
                              direct = separations(Method::direct);
    EXPECT_LT(std::ranges::min(tree), 0.5 * std::min(tree.front(), tree.back()));
    for (Index i = 0; i < tree.size(); ++i)
        ASSERT_NEAR(tree[i], direct[i], 0.5 + 0.01 * direct[i]) << i;
}

TEST(Starlight, ManyBodiesMakeSmoothLightWithAYellowCoreAndBlueArms) {
    const Scratch scratch;
    ASSERT_EQ(run_baton(scratch, {"nbody", "--headless", "--scene", "disc", "--bodies", "500000",
                                  "--frames", "0", "--size", "320x240", "--screenshot", "a.png"})
                  .status,
              0);
    const Picture picture = read_picture(scratch / "a.png");
    const auto at = [&](Index x, Index y) { return Vec4(picture.pixels[y * 320 + x]); };
    EXPECT_GT(at(160, 120).x, 0.7f);
    EXPECT_GT(at(160, 120).x, at(160, 120).z) << "the core is yellow";
    std::vector<double> steps;
    Index blue = 0;
    for (Index y = 60; y < 180; ++y)
        for (Index x = 80; x < 240; ++x) {
            steps.push_back(std::abs(at(x, y).y - at(x + 1, y).y));
            blue += at(x, y).z > 1.2f * at(x, y).x;
        }
    EXPECT_LT(quantile(steps, 0.5), 0.02);
    EXPECT_GT(blue, 500);
}

} // namespace
} // namespace nbody
