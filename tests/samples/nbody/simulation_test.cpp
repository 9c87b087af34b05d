#include <support/backends.hpp>
#include <support/files.hpp>

#include <nbody/files/files.hpp>
#include <nbody/reference.hpp>
#include <nbody/scenes.hpp>
#include <nbody/simulation.hpp>

#include <baton/kernel/random.hpp>

#include <algorithm>
#include <sstream>

namespace nbody {
namespace {

using namespace baton;
using namespace baton::test;

class Gravity : public OnEachBackend {
protected:
    std::unique_ptr<Simulation> simulate(const Bodies& bodies,
                                         const SimulationOptions& options = {}) {
        return Simulation::make(queue(), bodies, Statistics{bodies}, options);
    }

    Bodies after(Bodies bodies, int steps, const Step& step,
                 const SimulationOptions& options = {}) {
        const auto simulation = simulate(bodies, options);
        for (int i = 0; i < steps; ++i) simulation->step(step);
        simulation->read_back(bodies);
        return bodies;
    }
};
BATON_ON_EACH_BACKEND(Gravity);

/// Of unequal masses, and exact in single precision.
Bodies cloud(Index count) {
    Bodies bodies;
    Random random{count};
    const auto vector = [&] { return DVec3{random.normal(), random.normal(), random.normal()}; };
    for (Index i = 0; i < count; ++i) bodies.all.push_back({vector(), vector(), random.uniform()});
    return bodies;
}

double largest_gap(const Bodies& a, const Bodies& b) {
    double gap = 0;
    for (Index i = 0; i < a.all.size(); ++i)
        gap = std::max({gap, length(a.all[i].position - b.all[i].position),
                        length(a.all[i].velocity - b.all[i].velocity)});
    return gap;
}

TEST_P(Gravity, ForcesAndEnergyMatchADoublePrecisionSum) {
    for (const Index count : {1, 2, 255, 257, 1089})
        for (const Precision precision : {Precision::single, Precision::full})
            for (const Step step : {Step{0, 0}, Step{0, 0.05}, Step{0, 0, true, true},
                                    Step{0, 0, false, true}, Step{0, 0.05, false, true}}) {
                const Bodies bodies = cloud(count);
                const auto simulation = simulate(bodies, {precision});
                EXPECT_EQ(simulation->uses_tuned_kernel(step),
                          GetParam() == Backend::cuda && !step.repeatable);
                simulation->step(step);
                // For one body, anything but exactly 0 makes the error infinite.
                const double limit = precision == Precision::single ? 1e-5 : 1e-14;
                EXPECT_LT(force_error(bodies, step.softening, simulation->accelerations()), limit)
                    << count;
                if (!step.measure_energy) continue;
                const Energy energy = simulation->take_energies(true).at(0);
                EXPECT_NEAR(energy.total(), total_energy(bodies, step.softening),
                            10 * limit * (energy.kinetic - energy.potential))
                    << count;
            }
}

TEST_P(Gravity, UnitsOfAnySizeWorkInSinglePrecision) {
    for (const double metres : {0x1p-60, 0x1p70}) {
        Bodies bodies = cloud(300);
        for (Body& body : bodies.all)
            body = {body.position * metres, body.velocity, body.mass * metres};
        const auto simulation = simulate(bodies);
        simulation->step({});
        EXPECT_LT(force_error(bodies, 0, simulation->accelerations()), 1e-5) << metres;
    }
}

TEST_P(Gravity, AFarSystemMovesAsANearOneDoes) {
    const DVec3 shift{1e6, 0, -8000};
    Bodies far = cloud(300);
    for (Body& body : far.all) body.position += shift;
    far = after(far, 5, {1e-3, 0.05});
    for (Body& body : far.all) body.position -= shift;
    EXPECT_LT(largest_gap(far, after(cloud(300), 5, {1e-3, 0.05})), 1e-5);
}

TEST_P(Gravity, OneStepIsKickDriftKick) {
    const Bodies pair{{{{0, 0, 0}, {0, 0, 0}, 1}, {{1, 0, 0}, {0, 1, 0}, 0}}};
    const Body moved = after(pair, 1, {0.5}, {Precision::full}).all[1];
    const DVec3 half_kicked{-0.25, 1, 0}, place = DVec3{1, 0, 0} + 0.5 * half_kicked;
    EXPECT_LT(length(moved.position - place), 1e-15);
    EXPECT_LT(length(moved.velocity - (half_kicked - 0.25 * place / std::pow(length(place), 3))),
              1e-15);
}

TEST_P(Gravity, SplittingAStepChangesNothing) {
    const Bodies bodies = cloud(1500);
    const SimulationOptions tiny_launches{.launch_us = 0.001};
    const Step repeatable{1e-3, 0.05, true}, quick{1e-3, 0.05};
    const Bodies whole = after(bodies, 3, repeatable);
    EXPECT_EQ(largest_gap(whole, after(bodies, 3, repeatable, tiny_launches)), 0);
    EXPECT_LT(largest_gap(whole, after(bodies, 3, quick, tiny_launches)), 1e-5);
}

TEST_P(Gravity, AnAbandonedStepIsUndone) {
    const Bodies bodies = cloud(1500);
    const auto simulation = simulate(bodies, {.launch_us = 0.001});
    simulation->step({0, 0.05});
    simulation->start({0.01, 0.05});
    simulation->proceed();
    ASSERT_TRUE(simulation->in_step());
    simulation->abandon_step();
    Bodies undone = bodies;
    simulation->read_back(undone);
    EXPECT_LT(largest_gap(bodies, undone), 1e-6);
    EXPECT_EQ(undone.time, 0);
}

TEST_P(Gravity, ScenesHaveAnyCountAndKeepTheirEnergy) {
    for (const std::string& scene : scene_names()) {
        for (const Index count : {1, 2, 7}) {
            EXPECT_EQ(make_scene(scene, count, 1).all.size(), count);
            EXPECT_NEAR(total_mass(make_scene(scene, count, 1)), 1, 1e-12);
        }
        const Bodies start = make_scene(scene, 600, 1);
        const Statistics stats{start};
        const double before = total_energy(start, stats.softening);
        const Bodies end = after(start, 100, {stats.dt, stats.softening});
        EXPECT_NEAR(total_energy(end, stats.softening) / before, 1, 0.01) << scene;
    }
}

TEST(Scenes, ThePlummerSphereIsInStandardUnits) {
    EXPECT_NEAR(total_energy(make_scene("plummer", 3000, 1), 0), -0.25, 0.015);
}

Bodies sun_and_planets(const Path& table) {
    std::istringstream lines{contents(table)};
    std::string first_twelve, line;
    for (int i = 0; i < 12 && std::getline(lines, line); ++i) first_twelve += line + '\n';
    const Scratch scratch;
    return read_bodies(scratch.file("planets.txt", first_twelve),
                       {"_,mass,x,y,z,vx,vy,vz", [](std::string_view) {}});
}

TEST_P(Gravity, TheOuterPlanetsReachTheirPlacesIn2000) {
    const Path start = data_file("bodies/de430ic_1969Jun28.txt");
    SKIP_WITHOUT_FILE(start);
    constexpr int steps = 89'156; // 11,144.5 days.
    const Bodies reached = after(sun_and_planets(start), steps, {0.125}, {Precision::full});
    const Bodies expected = sun_and_planets(data_file("bodies/de430ic_2000Jan1.txt"));
    ASSERT_EQ(reached.all.size(), 11);
    for (Index planet = 6; planet < 11; ++planet)
        EXPECT_LT(length(reached.all[planet].position - expected.all[planet].position), 1e-5)
            << planet;
}

} // namespace
} // namespace nbody
