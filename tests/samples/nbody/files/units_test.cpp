#include "body_files.hpp"

#include <nbody/files/units.hpp>

#include <cmath>
#include <random>

namespace nbody {
namespace {

using namespace baton::test;

/// Mass 1 spread over a unit cube, in equilibrium under `g`. A cube's potential energy is 0.9412 G.
Bodies cube_of_bodies(double g) {
    std::mt19937 random{1};
    std::uniform_real_distribution<double> place;
    std::normal_distribution<double> speed{0, std::sqrt(0.9412 * g / 3)};
    Bodies bodies;
    for (int n = 0; n < 4000; ++n)
        bodies.all.push_back({.position = {place(random), place(random), place(random)},
                              .velocity = {speed(random) + 500, speed(random), speed(random)},
                              .mass = 1.0 / 4000});
    return bodies;
}

using Units = BodyFiles;

TEST_F(Units, ASampleGivesTheGOfEquilibrium) {
    EXPECT_NEAR(virial_g(cube_of_bodies(5)).value(), 5, 0.25);

    Bodies planets; // On circles about a sun, which a sample by number alone would miss.
    for (int n = 1; n <= 5000; ++n) {
        const double radius = 1 + n * 1e-3, speed = std::sqrt(7 / radius);
        planets.all.push_back({.position = DVec3{std::cos(n), std::sin(n), 0} * radius,
                               .velocity = DVec3{-std::sin(n), std::cos(n), 0} * speed,
                               .mass = 1e-9});
        if (n == 1234) planets.all.push_back({.mass = 1});
    }
    EXPECT_NEAR(virial_g(planets).value(), 7, 0.2);
}

TEST_F(Units, ASnapshotsSpeedsChooseAmongTheUsualUnits) {
    for (const double g : {1.0, 43.0071, 43007.1})
        for (const double heat : {0.3, 1.0, 4.0})
            EXPECT_EQ(g_of_snapshot(cube_of_bodies(g * heat), {}).value, g) << heat;
    const ChoiceOfG none = g_of_snapshot(cube_of_bodies(1e12), {});
    EXPECT_EQ(none.value, 1);
    EXPECT_TRUE(mentions(none.notice, {"fly apart"}));
    EXPECT_TRUE(mentions(g_of_snapshot({.all = {{.mass = 1}}}, {}).notice,
                         {"do not show its units", "43007.1"}));
}

TEST_F(Units, ABoxsDensityOutweighsItsSpeeds) {
    for (const auto& [side, g] : {std::pair{0.4934, 43.0071}, {493.4, 43007.1}}) {
        Bodies box = cube_of_bodies(1);
        box.gadget_attributes = {{"ComovingIntegrationOn", 1}, {"Omega0", 0.3}, {"BoxSize", side}};
        EXPECT_EQ(g_of_snapshot(box, {}).value, g);
    }
}

TEST_F(Units, ATableThatWouldFlyApartKeepsItsGAndGetsANotice) {
    const baton::Path path = write("fast.csv", cube_of_bodies(43007.1));
    EXPECT_EQ(read(path).g, 1);
    EXPECT_TRUE(said_once({"fast.csv", "fly apart", "--g 43007.1"}));
    read(path, true);
    EXPECT_THAT(notices, testing::IsEmpty());
    EXPECT_TRUE(mentions(g_without_units(cube_of_bodies(3e6)).notice, {"e+06, or the G"}));
}

TEST_F(Units, HotSystemsFlyBysAndTestParticlesGetNoNotice) {
    EXPECT_EQ(g_without_units(cube_of_bodies(100)).notice, "");
    Bodies fast = cube_of_bodies(1e9);
    for (Index n = 2; n < fast.all.size(); ++n) fast.all[n].mass = 0;
    EXPECT_EQ(g_without_units(fast).notice, "");
}

} // namespace
} // namespace nbody
