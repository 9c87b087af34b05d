#include <particles/spheres/ball_driver.hpp>

#include <baton/app/detail/views/view_set.hpp>
#include <baton/gl/headless.hpp>

#include <gtest/gtest.h>

namespace baton::test {
namespace {

TEST(Ball, FollowsADragThatStartsOnItAndLeavesOthersToTheCamera) {
    const gl::HeadlessContext headless;
    const Interop interop{headless.context(), Device{{.backend = Backend::cpu}}};
    Queue queue{interop.device()};
    Painter painter{interop};
    const Canvas canvas{headless.context(), {200, 200}};
    Camera camera{.distance = 4, .yaw = 0, .pitch = 0};
    Look look;
    detail::ViewSet views{camera, look};
    particles::BallDriver ball{0.01f};
    const auto hold = [&](Mouse mouse, int frames) {
        for (int i = 0; i < frames; ++i, mouse.left_drag = {}) {
            views.begin_frame({&queue, &painter, &canvas, {mouse}});
            Frame frame{{queue, painter, canvas, views, look, {.advancing = true}, true, false}};
            ball.move(frame, {.radius = 0.2f, .stir = 0, .depth = 0.5f, .time = 0.5f});
        }
    };
    const auto pixel_of_ball = [&] {
        const Vec4 clip =
            camera.projection(canvas.size()) * camera.view() * glm::vec4(Vec4{ball.centre(), 1});
        return 100 * (clip.xy() / clip.w + 1);
    };

    hold({}, 200);
    const Vec2 start = pixel_of_ball(), drag{-50, 40};
    hold({.position = start}, 1);
    hold({.position = start + drag, .left_drag = drag, .left = true}, 60);
    hold({}, 60);
    EXPECT_LT(length(pixel_of_ball() - (start + drag)), 0.5f);
    EXPECT_EQ(camera.yaw, 0);

    // From beside it, and across it.
    const Vec3 left_at = ball.centre();
    hold({.position = start, .left = true}, 1);
    hold({.position = start + drag, .left_drag = drag, .left = true}, 5);
    EXPECT_GT(camera.yaw, 0.5f);
    EXPECT_LT(length(ball.centre() - left_at), 1e-4f);
}

} // namespace
} // namespace baton::test
