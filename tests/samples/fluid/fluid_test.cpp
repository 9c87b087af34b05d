#include <fluid/simulation.hpp>
#include <fluid/stirrer.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

namespace baton::test {
namespace {

using Fluid = OnEachBackend;
BATON_ON_EACH_BACKEND(Fluid);

constexpr float tick = 1.0f / 60;

template <class Function> std::vector<Vec2> field(int side, Function velocity_at) {
    std::vector<Vec2> cells;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) cells.push_back(velocity_at(Index2{x, y, side, side}.uv()));
    return cells;
}

/// The size of k . u over all waves, by a complex transform that the simulation does not use.
double divergence(Queue& queue, const std::vector<Vec2>& velocity, int side) {
    std::vector<Vec2> planes;
    for (const int axis : {0, 1})
        for (const Vec2 cell : velocity) planes.emplace_back(cell[axis], 0);
    Buffer<Vec2> buffer{queue, planes};
    ComplexFft{queue.device(), {{Index(side), Index(side)}, 2}}.forward(queue, buffer, buffer);
    const std::vector<Vec2> waves = queue.download(buffer);

    const auto frequency = [&](int i) { return float(2 * i < side ? i : i - side); };
    double sum = 0;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 part =
            frequency(i % side) * waves[i] + frequency(i / side) * waves[i + side * side];
        sum += dot(part, part);
    }
    return std::sqrt(sum);
}

TEST_P(Fluid, ProjectionRemovesDivergenceAndKeepsTheRest) {
    for (const int side : {64, 45, GetParam() == Backend::cuda ? 1024 : 128}) {
        Random random{7};
        const auto noise = field(side, [&](Vec2 /*place*/) {
            return Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
        });
        fluid::Simulation simulation{queue(), side, 1};
        queue().copy(noise, simulation.velocity());
        const double energy = simulation.kinetic_energy(queue());
        simulation.step(queue(), 0, {}); // With a step of 0 seconds, only the projection acts.

        const double fall = divergence(queue(), noise, side) /
                            divergence(queue(), queue().download(simulation.velocity()), side);
        RecordProperty("fall_" + std::to_string(side), std::to_string(fall));
        EXPECT_GT(fall, 1e4) << side;
        // Half of the energy of noise is in swirls, less that of the shortest waves.
        EXPECT_NEAR(simulation.kinetic_energy(queue()) / energy, 0.5, 0.04) << side;
    }
}

TEST_P(Fluid, TaylorGreenVortexDecaysAtItsKnownRate) {
    constexpr int side = 64;
    constexpr float k = 2 * pi;
    const auto vortex = field(side, [&](Vec2 p) {
        return 0.1f * Vec2{sinf(k * p.x) * cosf(k * p.y), -cosf(k * p.x) * sinf(k * p.y)};
    });
    for (const float viscosity : {0.005f, 0.02f}) {
        fluid::Simulation simulation{queue(), side, 1};
        queue().copy(vortex, simulation.velocity());
        const double energy = simulation.kinetic_energy(queue());
        for (int i = 0; i < 60; ++i) simulation.step(queue(), tick, {.viscosity = viscosity});

        // Each step's chord across a curved path loses a little as well: about 0.001 a second.
        const float known = 2 * viscosity * k * k;
        const double rate = std::log(energy / simulation.kinetic_energy(queue())) / 2;
        RecordProperty("rate_" + std::to_string(known), std::to_string(rate));
        EXPECT_NEAR(rate, known, 0.01 * known);

        const std::vector<Vec2> after = queue().download(simulation.velocity());
        float worst = 0;
        for (Index i = 0; i < after.size(); ++i)
            worst = max(worst, length(after[i] * std::exp(known) - vortex[i]));
        EXPECT_LT(worst, 0.001f);
    }
}

TEST_P(Fluid, ConfinementFeedsEddies) {
    const auto energy_with = [&](float confinement) {
        fluid::Simulation simulation{queue(), 48, 1};
        const fluid::Brush jet{{0.5f, 0.5f}, {0.5f, 0.5f}, {0.3f, 0}, Vec3{1}, 0.1f, 60, 0};
        simulation.step(queue(), tick, {}, {{jet}, 1});
        for (int i = 0; i < 30; ++i) simulation.step(queue(), tick, {.confinement = confinement});
        return simulation.kinetic_energy(queue());
    };
    EXPECT_GT(energy_with(0.02f), 1.1 * energy_with(0));
}

TEST_P(Fluid, DyeRidesTheFlowRoundTheEdge) {
    constexpr int side = 64;
    fluid::Simulation simulation{queue(), side / 2, 2};
    const fluid::Brush drop{{0.75f, 0.5f}, {0.75f, 0.5f}, {}, Vec3{1}, 0.15f, 0, 60};
    simulation.step(queue(), tick, {}, {{drop}, 1});
    queue().copy(field(side / 2, [](Vec2 /*place*/) { return Vec2{1, 0.2f}; }),
                 simulation.velocity());
    for (int i = 0; i < 30; ++i) simulation.step(queue(), tick, {});

    const auto places = field(side, [](Vec2 place) { return place; });
    const std::vector<Vec4> dye = queue().download(simulation.dye());
    Vec3 moments{0};
    for (Index i = 0; i < dye.size(); ++i) moments += dye[i].w * Vec3{places[i], 1};
    EXPECT_LT(length(moments.xy() / moments.z - Vec2{0.25f, 0.6f}), 0.5f / side);
}

TEST(FluidStirrer, GivesWayToTheMouseAndComesBack) {
    fluid::Stirrer stirrer{1};
    const auto stir = [&](const Mouse& mouse, float seconds, bool when_idle = true) {
        return stirrer.stir(mouse, {200, 100}, seconds, 0.02f, when_idle);
    };
    EXPECT_GT(stir({}, tick).count, 1);
    EXPECT_EQ(stir({}, tick, false).count, 0);

    const fluid::Brushes dragged =
        stir({.position = {150, 100}, .left_drag = {50, 0}, .left = true}, tick);
    ASSERT_EQ(dragged.count, 1);
    EXPECT_EQ(dragged.all[0].from, Vec2(0.5f, 0.75f));
    EXPECT_EQ(dragged.all[0].to, Vec2(0.75f, 0.75f));
    EXPECT_GT(dragged.all[0].velocity.x, 0);
    EXPECT_GT(dragged.all[0].ink, 0);
    EXPECT_EQ(stir({.right = true}, tick).all[0].ink, 0);

    EXPECT_EQ(stir({}, 2).count, 0);
    EXPECT_GT(stir({}, 2).count, 1);
}

TEST(FluidSample, RefusesBadFlags) {
    const Scratch folder;
    for (const std::string flag : {"--grid", "--detail", "--viscosity", "--brush"}) {
        const ProcessResult run = run_baton(folder, {"fluid", "--device", "cpu", flag, "-1"});
        EXPECT_EQ(run.status, 2) << flag;
        EXPECT_TRUE(mentions(run.errors, {flag}));
    }
}

TEST_P(Fluid, ShowsDyeOnlyIfStirred) {
    const Scratch folder;
    const auto lit = [&](const std::string& stir) {
        const ProcessResult run = run_baton(
            folder, {"fluid", "--device", std::string{to_string(GetParam())}, "--headless", stir,
                     "--grid", "33", "--frames", "20", "--size", "96x54", "--screenshot", "f.png"});
        EXPECT_EQ(run.status, 0) << run.errors;
        return lit_share(read_picture(folder.path() / "f.png"));
    };
    EXPECT_GT(lit("--stir"), 0.02);
    EXPECT_EQ(lit("--no-stir"), 0);
}

} // namespace
} // namespace baton::test
