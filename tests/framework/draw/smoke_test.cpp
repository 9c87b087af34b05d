#include "fixture.hpp"

#include <algorithm>

namespace baton::test {
namespace {

using Smoke = Scene;
BATON_ON_EACH_ROUTE(Smoke);

TEST_P(Smoke, IsBlendedFromBackToFrontFromEitherSide) {
    // In no order along the line of sight, and so large that the middle pixel is at their centres.
    std::vector<Vec4> places, colours;
    Random random{5};
    for (int i = 0; i < 12; ++i) {
        places.emplace_back(0, 0, random.uniform(-1, 1), 0.5f);
        colours.emplace_back(random.uniform(), random.uniform(), random.uniform(), 0.5f);
    }
    const auto on_device = upload(places), tinted = upload(colours);
    SmokeRenderer renderer{interop()};
    for (const float toward : {1.0f, -1.0f}) {
        camera.yaw = toward > 0 ? 0 : pi;
        std::vector<Index> order{0, 1, 2, 3, 4, 5, 6, 7, 8};
        std::ranges::sort(order, {}, [&](Index i) { return toward * places[i].z; });
        Vec3 expected{};
        for (const Index i : order) expected = mix(expected, colours[i].xyz(), colours[i].w);

        const Buffer<Uint32> live{queue(), std::vector{Uint32(order.size())}};
        const Shot shot = shoot([&] {
            renderer.draw(queue(), {on_device, tinted, live}, viewpoint(), {.lighting = {}});
        });
        EXPECT_LT(length(shot.at(size / 2) - expected), 0.004f);
    }
}

TEST_P(Smoke, IsHiddenBySolidThingsAndGoesWithItsCount) {
    const auto wall = upload({{0, 0, 0, 0.5f}}), puff = upload({{0, 0, -1, 0.3f}});
    SphereRenderer spheres{interop()};
    SmokeRenderer smoke{interop()};
    const auto draw_smoke = [&](Index count) {
        smoke.draw(queue(), {.places = puff, .count = count}, viewpoint());
    };
    EXPECT_GT(shoot([&] { draw_smoke(1); }).sum().x, 1);
    EXPECT_EQ(shoot([&] { draw_smoke(0); }).sum(), Vec3{});
    const Shot hidden = shoot([&] {
        spheres.draw(queue(), {wall}, viewpoint(),
                     {.lighting = {.sun = {}, .sky = {}, .ground = {}}});
        draw_smoke(1);
    });
    EXPECT_EQ(hidden.sum(), Vec3{});
}

TEST_P(Smoke, IsDarkerOnTheSideAwayFromTheSun) {
    const auto cloud = scatter(2000, 0.6f, 0.1f, 0.12f);
    SmokeRenderer renderer{interop()};
    const Shot shot = shoot([&] {
        renderer.draw(queue(), {cloud}, viewpoint(),
                      {.colour = {1, 1, 1, 0.5f}, .lighting = Lighting{.to_sun = {1, 0.1f, 0}}});
    });
    EXPECT_LT(shot.at(pixel_of({-0.45f, 0, 0.6f})).x, 0.6f * shot.at(pixel_of({0.55f, 0, 0.6f})).x);
}

} // namespace
} // namespace baton::test
