#include <particles/spheres/spheres.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::test {
namespace {

using namespace particles;

using Cloud = std::vector<Sphere>;

class Collisions : public OnEachBackend {
protected:
    Cloud stepped(const Cloud& start, float radius, const Physics& physics, int steps,
                  bool element_kernels = false) {
        Spheres spheres{
            queue(),
            start,
            {.scene = SphereScene::lattice, .radius = radius, .element_kernels = element_kernels}};
        spheres.step(physics, steps);
        return spheres.download();
    }

    /// One step of each kernel, against every pair in double precision.
    void expect_brute_force(const Cloud& start, float radius);
};
BATON_ON_EACH_BACKEND(Collisions);

const Physics adrift{.gravity = {}, .walls = false};

Cloud random_cloud(Index count, Vec3 centre, float half_width, float speed) {
    Random random{count};
    Cloud cloud(count);
    for (Sphere& sphere : cloud) {
        const Vec3 offset{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        sphere = {centre + offset * half_width, random.direction() * speed};
    }
    return cloud;
}

void Collisions::expect_brute_force(const Cloud& start, float radius) {
    const Cloud tuned = stepped(start, radius, adrift, 1);
    const Cloud plain = stepped(start, radius, adrift, 1, true);
    const double stiffening = std::max(1.0, 1 / (64.0 * radius)); // The step is that much shorter.
    Index all_contacts = 0;
    for (Index i = 0; i < start.size(); ++i) {
        DVec3 velocity{start[i].velocity};
        double contacts = 0;
        for (const Sphere& other : start) {
            const DVec3 offset = DVec3(other.position) - DVec3(start[i].position);
            if (dot(offset, offset) >= 4.0 * radius * radius || &other == &start[i]) continue;
            const DVec3 normal = normalize(offset);
            const DVec3 relative = DVec3(other.velocity) - DVec3(start[i].velocity);
            velocity += -0.5 * stiffening * (2.0 * radius - length(offset)) * normal +
                        0.02 * relative + 0.1 * (relative - dot(relative, normal) * normal);
            ++contacts;
        }
        // One lost contact would be about 0.02 radii at the least.
        const double slack = 5e-6 * stiffening * radius * (1 + contacts);
        ASSERT_LT(length(DVec3(tuned[i].velocity) - velocity), slack) << i;
        ASSERT_LT(length(DVec3(plain[i].velocity) - velocity), slack) << i;
        all_contacts += Index(contacts);
    }
    EXPECT_GT(all_contacts, start.size());
}

TEST_P(Collisions, EqualBruteForceInACloud) {
    expect_brute_force(random_cloud(1501, {}, 1, 0.08f), 0.08f);
}

TEST_P(Collisions, EqualBruteForceWithAllInOneCell) {
    expect_brute_force(random_cloud(701, Vec3{0.001f}, 0.0009f, 0.001f), 0.001f);
}

TEST_P(Collisions, EqualBruteForceWhereTheGridIsFolded) {
    expect_brute_force(random_cloud(1500, {0.3f, -0.99f, 0.7f}, 0.005f, 4e-4f), 4e-4f);
}

TEST_P(Collisions, EqualBruteForceOutsideTheBoxAndWithFewCells) {
    expect_brute_force(random_cloud(600, Vec3{1}, 0.5f, 0.06f), 0.06f);
    expect_brute_force(random_cloud(6, {}, 0.3f, 0.1f), 0.5f);
}

TEST_P(Collisions, EqualBruteForceOnCellAndWallBoundaries) {
    // Chains along each axis, from wall to wall, of spheres that only just touch. They start on the
    // faces of cells and creep across them.
    constexpr float radius = 1.0f / 16;
    Cloud cloud = random_cloud(Index{3} * 17 * 25, {}, 0, radius);
    auto sphere = cloud.begin();
    for (int axis = 0; axis < 3; ++axis)
        for (int chain = 0; chain < 25; ++chain)
            for (int link = 0; link <= 16; ++link, ++sphere) {
                const IVec2 across{chain % 5, chain / 5};
                sphere->position[axis] = -1 + float(link) * (2 * radius - 0x1p-22f) +
                                         float(chain + 1 + 32 * axis) * 0x1p-21f;
                sphere->position[(axis + 1) % 3] = float(across.x) / 2 - 1;
                sphere->position[(axis + 2) % 3] = float(across.y) / 2 - 1;
            }
    expect_brute_force(cloud, radius);
}

TEST_P(Collisions, PushApartSpheresThatCoincide) {
    const Cloud after = stepped(Cloud(2, {Vec3{0.5f}, {}}), 0.1f, adrift, 20);
    EXPECT_GT(length(after[0].position - after[1].position), 0.2f);
    EXPECT_EQ(after[0].velocity, -after[1].velocity);
}

TEST_P(Collisions, KeepMomentumWithoutWallsAndGravity) {
    const auto momentum = [](const Cloud& cloud) {
        DVec3 sum{};
        for (const Sphere& sphere : cloud) sum += DVec3(sphere.velocity);
        return sum;
    };
    Cloud start = random_cloud(1000, {}, 0.9f, 0.005f);
    for (Sphere& sphere : start) sphere.velocity -= sphere.position * 0.02f;
    const Cloud after = stepped(start, 0.04f, adrift, 150);
    EXPECT_GT(length(after[0].velocity - start[0].velocity), 1e-3f);
    // The speeds add up to about 20.
    EXPECT_LT(length(momentum(after) - momentum(start)), 1e-5);
}

TEST_P(Collisions, ASphereFallsAndBouncesAsTheModelSays) {
    Spheres spheres{queue(),
                    Cloud{{{0, -0.9f, 0}, {0, -0.4f, 0}}},
                    {.scene = SphereScene::lattice, .radius = 0.0625f}};
    spheres.step({});
    EXPECT_EQ(spheres.download()[0].position.y, -0.9375f);
    EXPECT_FLOAT_EQ(spheres.download()[0].velocity.y, 0.5f * 0.40015f);
    EXPECT_NEAR(spheres.kinetic_energy(), 0.200075 * 0.200075 / 2, 1e-8);
}

TEST_P(Collisions, TheFloorGripsExceptInTheBenchmark) {
    const Cloud sliding{{{0, -0.9375f, 0}, {0.01f, 0, 0}}};
    for (const auto& [scene, speed] :
         {std::pair{SphereScene::lattice, 0.01f}, {SphereScene::dam, 0.009f}}) {
        Spheres spheres{queue(), sliding, {.scene = scene, .radius = 0.0625f}};
        spheres.step({});
        EXPECT_FLOAT_EQ(spheres.download()[0].velocity.x, speed);
    }
}

TEST_P(Collisions, TheTunedStepMatchesItsElementTwin) {
    if (GetParam() == Backend::cpu) GTEST_SKIP() << "the CPU has only the element kernel";
    // Both tuned kernels, in the thick of a collapse.
    for (const Index count : {5001, 400'001}) {
        Spheres spheres{queue(), {.count = count}};
        spheres.step({}, 500);
        const Cloud start = spheres.download();
        const Physics physics{.ball = {{0, -0.8f, 0}, 0.3f, {0.01f, 0, 0}}};
        const Cloud tuned = stepped(start, spheres.radius(), physics, 1);
        const Cloud twin = stepped(start, spheres.radius(), physics, 1, true);
        Index apart = 0;
        for (Index i = 0; i < count; ++i)
            apart += length(tuned[i].velocity - twin[i].velocity) > 1e-4f * spheres.radius();
        // Rounding can decide otherwise for a pair that touches by its last bit.
        EXPECT_LE(apart, count / 50'000) << count;
    }
}

TEST_P(Collisions, NothingLeavesTheBoxAndTintsStayWithTheirSpheres) {
    for (const SphereScene scene : {SphereScene::lattice, SphereScene::dam, SphereScene::pour}) {
        for (const Index count : {1, 2, 777}) {
            Spheres spheres{queue(), {.scene = scene, .count = count}};
            std::vector<float> tints(count, -1);
            for (int frame = 0; frame < 60; ++frame) {
                const float angle = float(frame) / 9;
                const Vec3 round{std::cos(angle), std::sin(angle), 0.3f};
                spheres.advance({.gravity = round * 0.003f, .ball = {round, 0.5f, round * 0.1f}});
                const auto positions = queue().download(spheres.positions());
                const auto velocities = queue().download(spheres.velocities());
                std::vector<bool> seen(spheres.count());
                for (Index i = 0; i < spheres.count(); ++i) {
                    const Vec3 out = abs(positions[i].xyz());
                    ASSERT_LE(std::max({out.x, out.y, out.z}), 1 - spheres.radius());
                    const auto number = bits_as<Uint32>(velocities[i].w);
                    ASSERT_FALSE(seen.at(number));
                    seen[number] = true;
                    if (tints[number] < 0) tints[number] = positions[i].w;
                    ASSERT_EQ(tints[number], positions[i].w);
                }
            }
        }
    }
}

TEST_P(Collisions, TintsSpanThePaletteEvenAcrossTheTopOfABlock) {
    const Spheres spheres{queue(), {.count = 4000}};
    float least = 1, most = 0;
    for (const Vec4 place : queue().download(spheres.positions())) {
        ASSERT_TRUE(place.w >= 0 && place.w <= 1);
        if (place.y < 0.5f) continue;
        least = std::min(least, place.w);
        most = std::max(most, place.w);
    }
    EXPECT_LT(least, 0.45f);
    EXPECT_GT(most, 0.9f);
}

TEST_P(Collisions, APileComesToRestWithoutCollapsing) {
    const bool on_gpu = GetParam() == Backend::cuda;
    for (const SphereScene scene : {SphereScene::dam, SphereScene::pour}) {
        Spheres spheres{queue(), {.scene = scene, .count = on_gpu ? 1'000'000u : 600u}};
        spheres.step({}, on_gpu ? 16'000 : 4000);
        ASSERT_EQ(spheres.count(), spheres.capacity());
        const Cloud before = spheres.download();
        spheres.step({});
        const Cloud after = spheres.download();
        double squares = 0;
        for (Index i = 0; i < after.size(); ++i)
            squares += std::pow(length(after[i].position - before[i].position), 2);
        const double movement = std::sqrt(squares / double(after.size())) / spheres.radius();
        const double overlap = spheres.mean_overlap();
        RecordProperty(scene == SphereScene::dam ? "dam" : "pour",
                       fmt::format("movement {:.1e}, overlap {:.3f}", movement, overlap));
        EXPECT_LT(movement, 1e-3);
        EXPECT_GT(overlap, 0);
        EXPECT_LT(overlap, 1.0 / 3);
    }
}

TEST_P(Collisions, ACrystalDoesNotShiver) {
    // Face-centred, from wall to wall, and squeezed by a tenth of a radius.
    constexpr int side = 17;
    constexpr float radius = 0.0851f, pitch = 2 * (1 - radius) / (side - 1);
    Random random{1};
    Cloud crystal;
    for (int i = 0; i < side * side * side; i += 2) {
        const IVec3 site{i % side, i / side % side, i / (side * side)};
        crystal.push_back({Vec3(site) * pitch + (radius - 1), random.direction() * 1e-4f});
    }
    Spheres spheres{queue(), crystal, {.radius = radius}};
    const double before = spheres.kinetic_energy();
    spheres.step({.gravity = {}}, 400);
    EXPECT_LT(spheres.kinetic_energy(), 0.1 * before);
}

TEST_P(Collisions, AViolentBallDoesNotBlowThePileUp) {
    Spheres spheres{queue(), {.count = GetParam() == Backend::cuda ? 1u << 20 : 2000u}};
    for (int frame = 0; frame < (GetParam() == Backend::cuda ? 1500 : 100); ++frame) {
        const float angle = 0.3f * float(frame);
        spheres.advance({.gravity = Vec3{std::sin(angle / 30), -1, 0.5f} * 0.0006f,
                         .ball = {{0.9f * std::cos(angle), -0.85f, 0.9f * std::sin(1.3f * angle)},
                                  0.25f,
                                  Vec3{-std::sin(angle), 0, std::cos(1.3f * angle)} * 0.27f}});
    }
    EXPECT_LT(spheres.mean_overlap(), 0.5);
}

TEST_P(Collisions, TheBallClearsItsOwnSpace) {
    Spheres spheres{queue(), {.count = 800}};
    const Ball ball{{-0.5f, -0.7f, -0.2f}, 0.3f};
    spheres.step({.ball = ball}, 300);
    for (const Sphere& sphere : spheres.download())
        ASSERT_GT(length(sphere.position - ball.centre), ball.radius);
}

TEST_P(Collisions, RunsRepeatToTheBitHoweverTheStepsAreGrouped) {
    const auto energy_after = [&](Uint64 seed, int calls) {
        Spheres spheres{queue(), {.count = 2000, .seed = seed}};
        for (int i = 0; i < calls; ++i) spheres.step({}, 100 / calls);
        return spheres.kinetic_energy();
    };
    EXPECT_EQ(energy_after(1, 1), energy_after(1, 50));
    EXPECT_NE(energy_after(1, 1), energy_after(2, 1));
}

TEST_P(Collisions, TheRadiusShrinksToFitInBoundedMemory) {
    const Spheres lattice{queue(), {.scene = SphereScene::lattice, .count = 16384}};
    EXPECT_EQ(lattice.radius(), 1.0f / 64);
    EXPECT_EQ(lattice.frame_time({}), 0.5f);

    const Index count = GetParam() == Backend::cuda ? 1 << 24 : 1 << 17;
    for (const SphereOptions& options : {SphereOptions{.scene = SphereScene::lattice},
                                         {},
                                         {.scene = SphereScene::pour},
                                         {.radius = 1e-4f}}) {
        Spheres spheres{queue(), {options.scene, count, options.radius}};
        spheres.step({});
        EXPECT_LT(spheres.mean_overlap(), 0.1);
        EXPECT_LE(spheres.bytes(), (Spheres::bytes_each + 1) * count);
    }
}

TEST_P(Collisions, WhatCannotWorkIsRefusedWithItsLimit) {
    EXPECT_ERROR(Spheres(queue(), {.count = 0}), bad_usage, "at least 1");
    EXPECT_ERROR(Spheres(queue(), {.count = 1001, .radius = 0.1f}), bad_usage, "at most 1000",
                 "1/11");
    EXPECT_EQ(Spheres(queue(), {.count = 1000, .radius = 0.1f}).count(), 1000u);
    EXPECT_ERROR(Spheres(queue(), {.count = Index{1} << 62}), bad_usage, "4611686018427387904");
    for (const float radius : {0.0f, 1.5f, NAN})
        EXPECT_ERROR(Spheres(queue(), {.radius = radius}), bad_usage, "radius", "0.0001 to 1");
    Spheres spheres{queue(), {.count = 8}};
    EXPECT_ERROR(spheres.advance({.time_step = 0}), bad_usage, "time step");
    EXPECT_ERROR(spheres.advance({.spring = -1}), bad_usage, "spring");
}

TEST_P(Collisions, ARunThatBlowsUpStops) {
    Spheres spheres{queue(), {.count = 500}};
    const auto run = [&] {
        for (int frame = 0; frame < 50; ++frame) {
            spheres.advance({.spring = 3e38f});
            queue().finish();
        }
    };
    EXPECT_ERROR(run(), not_finite, "non-finite", "spring");
    EXPECT_ERROR(spheres.download(), not_finite);
    EXPECT_ERROR(spheres.kinetic_energy(), not_finite);
}

} // namespace
} // namespace baton::test
