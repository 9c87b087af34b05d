#include <baton/app/camera.hpp>
#include <baton/kernel.hpp>

#include <gtest/gtest.h>

namespace baton::test {
namespace {

/// From -1 to 1 across the picture.
Vec2 projected(const Camera& camera, IVec2 size, Vec3 point) {
    const Vec4 clip = camera.projection(size) * camera.view() * glm::vec4(Vec4{point, 1});
    return clip.xy() / clip.w;
}

TEST(Cameras, RaysPassThroughThePixelsThatGlDraws) {
    Random random{1};
    for (int trial = 0; trial < 100; ++trial) {
        const Camera camera{.target = random.direction(),
                            .distance = random.uniform(1, 9),
                            .yaw = random.uniform(-4, 4),
                            .pitch = random.uniform(-1.5f, 1.5f),
                            .field_of_view = random.uniform(0.3f, 1.5f),
                            .mode = Camera::Mode(trial % 3),
                            .up = Camera::Up(trial / 3 % 6)};
        const IVec2 size{int(random.uniform(200, 900)), int(random.uniform(200, 900))};
        const Vec2 place{random.uniform(-1, 1), random.uniform(-1, 1)};
        const Rays rays = camera.rays(size);
        const Vec3 point = rays.eye + camera.distance * rays.through(place);

        EXPECT_LT(length(projected(camera, size, point) - place), 1e-4f);
        const Vec3 under = camera.point_under((place + 1) / 2 * Vec2(size), size, camera.target);
        EXPECT_LT(length(under - point), 1e-4f);
    }
}

TEST(Cameras, TheChosenAxisPointsUp) {
    using enum Camera::Up;
    const std::pair<Camera::Up, Vec3> axes[]{{x, {1, 0, 0}},        {y, {0, 1, 0}},
                                             {z, {0, 0, 1}},        {minus_x, {-1, 0, 0}},
                                             {minus_y, {0, -1, 0}}, {minus_z, {0, 0, -1}}};
    for (const auto& [up, axis] : axes) {
        Camera camera{.up = up};
        camera.look_at({3, 4, 5}, {});
        EXPECT_LT(length(Vec3{camera.position()} - Vec3{3, 4, 5}), 1e-5f);
        const Vec2 seen = projected(camera, {100, 100}, axis);
        EXPECT_TRUE(std::abs(seen.x) < 1e-5f && seen.y > 0.1f);
    }
}

TEST(Cameras, AFlyingOneTurnsOnTheSpotAndMovesWhereItLooks) {
    Camera camera{.mode = Camera::Mode::fly};
    const Vec3 start = camera.position(), first_ahead = camera.rays({1, 1}).ahead;
    camera.handle({.left_drag = {40, 10}}, {100, 100});
    const Vec3 ahead = camera.rays({1, 1}).ahead;
    EXPECT_LT(length(Vec3{camera.position()} - start), 1e-5f);
    EXPECT_LT(dot(ahead, first_ahead), 0.9f);

    camera.handle_keys({.held_keys = {"s"}}, 2);
    const Vec3 expected = start - 2 * camera.speed * camera.distance * ahead;
    EXPECT_LT(length(Vec3{camera.position()} - expected), 1e-5f);
}

TEST(Cameras, AFlatOneZoomsAboutThePointerAndPansWithIt) {
    constexpr IVec2 size{300, 200};
    Camera camera{.mode = Camera::Mode::flat};
    const auto under = [&](Vec2 pixel) { return Vec3{camera.point_under(pixel, size, {})}; };
    const Vec3 point = under({40, 170});
    camera.handle({.position = {40, 170}, .wheel = 5}, size);
    EXPECT_LT(camera.distance, 0.6f * Camera{}.distance);
    EXPECT_LT(length(under({40, 170}) - point), 1e-5f);
    camera.handle({.left_drag = {10, -20}}, size);
    EXPECT_LT(length(under({50, 150}) - point), 1e-5f);
}

} // namespace
} // namespace baton::test
