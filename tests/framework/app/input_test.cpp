#include <baton/app/camera.hpp>
#include <baton/app/input_collector.hpp>
#include <baton/kernel.hpp>

#include <gtest/gtest.h>

namespace baton::test {
namespace {

using Places = std::vector<Vec2>;

TEST(MouseInput, TapsShorterThanAFrameAreAllKept) {
    detail::InputCollector events;
    const Places places{{10, 20}, {300, 40}};
    for (const Vec2 place : places) {
        events.move_to(place);
        events.set_left(true);
        events.set_left(false);
    }
    events.set_right(true);
    events.set_right(false);
    events.move_to({7, 7});

    const Mouse tapped = events.take().mouse, after = events.take().mouse;
    EXPECT_EQ(tapped.clicks, places);
    EXPECT_TRUE(tapped.left && tapped.right && tapped.moved);
    EXPECT_EQ(tapped.left_drag, Vec2{});
    EXPECT_FALSE(after.left || after.right || after.moved || !after.clicks.empty());
    EXPECT_EQ(after.position, (Vec2{7, 7}));
}

TEST(MouseInput, ASlowAndShakyClickCountsWhenItEnds) {
    detail::InputCollector events;
    events.set_left(true);
    for (const float x : {2.0f, 4.0f}) {
        events.move_to({x, 0});
        const Mouse held = events.take().mouse;
        EXPECT_TRUE(held.left && held.clicks.empty());
    }
    events.set_left(false);
    const Mouse released = events.take().mouse;
    EXPECT_FALSE(released.left);
    EXPECT_EQ(released.clicks, (Places{{4, 0}}));
}

TEST(MouseInput, ADragIsNoClickEvenIfItComesBack) {
    detail::InputCollector events;
    events.set_left(true);
    events.move_to({50, 0});
    EXPECT_EQ(events.take().mouse.left_drag, (Vec2{50, 0}));
    events.move_to({});
    events.set_left(false);
    EXPECT_EQ(events.take().mouse.clicks, Places{});
}

TEST(CameraRays, PassThroughThePixelsThatGlDraws) {
    Random random{1};
    for (int trial = 0; trial < 100; ++trial) {
        const Camera camera{.target = random.direction(),
                            .distance = random.uniform(1, 9),
                            .yaw = random.uniform(-4, 4),
                            .pitch = random.uniform(-1.5f, 1.5f),
                            .field_of_view = random.uniform(0.3f, 1.5f)};
        const IVec2 size{int(random.uniform(200, 900)), int(random.uniform(200, 900))};
        const Vec2 place{random.uniform(-1, 1), random.uniform(-1, 1)};
        const Rays rays = camera.rays(size);
        const Vec3 point = rays.eye + camera.distance * rays.through(place);

        const Vec4 clip = camera.projection(size) * camera.view() * glm::vec4(Vec4{point, 1});
        EXPECT_LT(length(clip.xy() / clip.w - place), 1e-4f);
        const Vec3 under = camera.point_under((place + 1) / 2 * Vec2(size), size, camera.target);
        EXPECT_LT(length(under - point), 1e-4f);
    }
}

} // namespace
} // namespace baton::test
