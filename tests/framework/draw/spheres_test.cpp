#include "fixture.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using LitSpheres = Scene;
BATON_ON_EACH_ROUTE(LitSpheres);

/// A block of touching spheres on the floor, with w rising upward.
std::vector<Vec4> block(int side, float radius) {
    std::vector<Vec4> places;
    Random random{3};
    for (int i = 0; i < side * side * side; ++i) {
        const Vec3 cell(IVec3{i % side, i / side % side, i / (side * side)});
        const Vec3 corner{-radius * float(side), -1, -radius * float(side)};
        places.emplace_back(corner + radius * (2 * cell + 1 + 0.2f * random.direction()),
                            cell.y / float(side));
    }
    return places;
}

TEST_P(LitSpheres, EachPixelShowsTheSphereThatItsRayMeetsFirst) {
    // They cut through each other, and lie off the axis, where perspective stretches them.
    const std::vector<Vec4> spheres{{1.2f, 0.3f, 0, 0.7f}, {0.7f, 0.1f, 0.3f, 0.5f}};
    const auto places = upload(spheres), colours = upload({{1, 0, 0, 1}, {0, 1, 0, 1}});
    const auto first_met = [&](IVec2 pixel) {
        const DVec3 eye{0, 0, 4};
        const DVec3 ray =
            normalize(DVec3(Vec3(camera.point_under(Vec2(pixel) + 0.5f, size, {0, 0, 0}))) - eye);
        int met = -1;
        double nearest = 1e9;
        for (int i = 0; i < 2; ++i) {
            const DVec3 to = DVec3(spheres[i].xyz()) - eye;
            const double along = dot(to, ray), radius = spheres[i].w;
            const double distance =
                along - std::sqrt(along * along - dot(to, to) + radius * radius);
            if (distance < nearest) nearest = distance, met = i;
        }
        return met;
    };

    SphereRenderer renderer{interop()};
    for (const Raster raster : paths) {
        const Shot shot = shoot([&] {
            renderer.draw(queue(), {places, colours}, viewpoint(),
                          {.raster = raster, .lighting = {.sky = Vec3(1), .ground = Vec3(1)}});
        });
        int wrong = 0;
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) {
                const Vec3 light = shot.at({x, y});
                wrong += (light == Vec3{} ? -1 : light.y > light.x) != first_met({x, y});
            }
        EXPECT_LE(wrong, 2) << to_string(raster);
    }
}

TEST_P(LitSpheres, BothPathsGiveTheSamePicture) {
    camera = {.target = {0, -0.4f, 0}, .distance = 3};
    SphereRenderer renderer{interop()};
    SphereStyle style{.radius = 0.03f,
                      .palette = {{0, 0.2f, 1}, {1, 1, 1}, {1, 0.2f, 0}},
                      .ball = {{0.6f, -0.5f, 0.5f}, 0.3f},
                      .floor = FloorStyle{}};
    const auto pile = upload(block(20, 0.03f));
    const auto draw_pile = [&](const Viewpoint& from) {
        expect_same_picture([&](Raster raster) {
            style.raster = raster;
            renderer.draw(queue(), {pile}, from, style);
        });
    };
    draw_pile(viewpoint());
    draw_pile({camera.view(), glm::ortho(-1.0f, 1.6f, -1.0f, 0.9f, 0.1f, 9.0f)});

    // From below a pixel to much of the picture, and all round the camera.
    const auto loose = scatter(400, 3, 0.001f, 0.25f), colours = tints(400, 1);
    expect_same_picture([&](Raster raster) {
        renderer.draw(queue(), {loose, colours}, viewpoint(), {.raster = raster});
    });
}

TEST_P(LitSpheres, ThePathsShareOneDepthBuffer) {
    const auto near = upload({{0, 0, 0.3f, 0.4f}}), far = upload({{0, 0, 0, 0.6f}});
    SphereRenderer renderer{interop()};
    for (const bool swap : {false, true}) {
        const Shot shot = shoot([&] {
            renderer.draw(queue(), {near}, viewpoint(), {paths[swap], {}, {{1, 0, 0}}});
            renderer.draw(queue(), {far}, viewpoint(), {paths[!swap], {}, {{0, 1, 0}}});
        });
        // The small one pokes out in the middle, and is swallowed at its own rim.
        EXPECT_GT(shot.at(size / 2).x, shot.at(size / 2).y);
        const Vec3 rim = shot.at(pixel_of({0.38f, 0, 0.3f}));
        EXPECT_GT(rim.y, rim.x);
    }
}

TEST_P(LitSpheres, APileShadowsTheFloorAndItself) {
    camera = {.target = {0, -1, 0}, .distance = 5, .yaw = 0, .pitch = 1};
    const auto pile = upload(block(14, 0.03f));
    SphereRenderer renderer{interop()};
    SphereStyle style{.radius = 0.03f, .lighting = {.to_sun = {1, 1, 0}}, .floor = {{.tile = 0}}};
    const auto shoot_pile = [&] {
        return shoot([&] { renderer.draw(queue(), {pile}, viewpoint(), style); });
    };
    const Shot shot = shoot_pile();
    EXPECT_LT(shot.at(pixel_of({-0.8f, -1, 0})).x, 0.3f * shot.at(pixel_of({0.8f, -1, 0})).x);

    // The same spheres, where bounds that leave them out let all light through.
    style.floor.reset();
    camera = {.target = {0, -0.6f, 0}, .distance = 2, .yaw = -pi / 2, .pitch = 0};
    const float shaded = shoot_pile().sum().x;
    style.bounds = {{5, 5, 5}, {6, 6, 6}};
    EXPECT_LT(shaded, 0.5f * shoot_pile().sum().x);
}

TEST_P(LitSpheres, KernelsGiveTheSameBitsEachTime) {
    const auto pile = upload(block(16, 0.04f));
    SphereRenderer renderer{interop()};
    const auto draw = [&] {
        renderer.draw(queue(), {pile}, viewpoint(), {.raster = Raster::compute, .radius = 0.04f});
    };
    EXPECT_TRUE(shoot(draw).pixels == shoot(draw).pixels);
}

TEST_P(LitSpheres, NoneLeavesTheFloorWhichIsNotSeenFromBelow) {
    const Buffer<Vec4> none{interop().device(), 0};
    SphereRenderer renderer{interop()};
    const auto draw = [&] { renderer.draw(queue(), {none}, viewpoint(), {.floor = FloorStyle{}}); };
    EXPECT_GT(shoot(draw).at(pixel_of({0.1f, -1, 0.1f})).x, 0.05f);
    camera.pitch = -0.6f;
    EXPECT_EQ(shoot(draw).sum(), Vec3{});
}

TEST_P(LitSpheres, AFloorLooksTheSameAsABackdrop) {
    const auto pile = upload(block(8, 0.05f));
    SphereRenderer renderer{interop()};
    for (const float pitch : {0.05f, 0.4f, 1.4f}) {
        camera = {.target = {0.3f, -0.7f, 0}, .distance = 3, .yaw = 2, .pitch = pitch};
        const auto draw = [&](bool is_backdrop) {
            const FloorStyle floor{.background = {}, .is_backdrop = is_backdrop};
            return shoot([&] {
                renderer.draw(queue(), {pile}, viewpoint(), {.radius = 0.05f, .floor = floor});
            });
        };
        const Shot solid = draw(false), backdrop = draw(true);
        double difference = 0;
        for (Index i = 0; i < solid.pixels.size(); ++i)
            difference += std::abs(Vec4(solid.pixels[i]).x - Vec4(backdrop.pixels[i]).x);
        EXPECT_LT(difference, 0.01 * solid.sum().x) << pitch;
    }
}

TEST_P(LitSpheres, MistakesAreNamed) {
    const auto one = upload({{0, 0, 0, 1}});
    SphereRenderer renderer{interop()};
    const auto draw = [&](const SphereStyle& style) { renderer.draw(queue(), {one}, {}, style); };
    EXPECT_ERROR(draw({.radius = 0}), bad_argument, "radius");
    EXPECT_ERROR(draw({.palette = std::vector<Vec3>(9)}), bad_argument, "palette", "9");
    EXPECT_ERROR(draw({.lighting = {.to_sun = {}}}), bad_argument, "sun");
    EXPECT_ERROR(draw({.bounds = {.high = {1, -1, 1}}}), bad_argument, "bounds");
}

} // namespace
} // namespace baton::test
