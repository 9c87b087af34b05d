// The parts of a frame: their rectangles, cameras and pointers.
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/app/detail/views/view_set.hpp>
#include <baton/app/input_collector.hpp>

namespace baton::test {
namespace {

class Views : public OnEachRoute {
protected:
    struct Whole : FrameView {
        explicit Whole(detail::ViewSet& views) : FrameView(&views) {}
    };

    void TearDown() override { painter_.reset(), canvas_.reset(); }

    /// One frame of 200 by 100 pixels, with the events so far.
    void
    frame(const std::function<void(FrameView& whole, FrameView& left, FrameView& right)>& draw) {
        if (!canvas_) canvas_.emplace(context(), IVec2{200, 100}), painter_.emplace(interop());
        views_.begin_frame({&queue(), &*painter_, &*canvas_, events.take(), 0.1f});
        Whole whole{views_};
        const gl::DrawTarget scene = canvas_->scene().bind();
        std::vector<FrameView> halves = whole.split(2);
        draw(whole, halves[0], halves[1]);
        views_.end_frame();
    }
    Uint32 pixel(Index x, Index y) const {
        return pixels_of(canvas_->picture().colour()).at(200 * y + x);
    }

    detail::InputCollector events;

private:
    Camera camera_;
    Look look_{.background = {}};
    detail::ViewSet views_{camera_, look_};
    std::optional<Canvas> canvas_;
    std::optional<Painter> painter_;
};
BATON_ON_EACH_ROUTE(Views);

TEST_P(Views, ADrawStaysInItsView) {
    const Buffer<Vec3> origin{queue(), std::vector<Vec3>(1)};
    frame([&](auto&, FrameView& left, FrameView& right) {
        EXPECT_EQ(left.size(), (IVec2{100, 100}));
        right.draw_points(origin, {.size = 130, .colours = {0, 1, 0}, .in_pixels = true});
    });
    EXPECT_EQ(pixel(99, 50), 0xff000000);
    EXPECT_EQ(pixel(100, 50), 0xff00ff00);
}

TEST_P(Views, ADragTurnsOnlyTheViewInWhichItBegan) {
    frame([](auto&, FrameView& left, auto&) { EXPECT_TRUE(left.view_changed()); });
    events.move_to({110, 40});
    events.set_button(&Mouse::Buttons::left, true);
    for (const float x : {105.0f, 30.0f}) {
        events.move_to({x, 40});
        frame([&](FrameView& whole, FrameView& left, FrameView& right) {
            EXPECT_EQ(right.mouse().position, (Vec2{x - 100, 40}));
            EXPECT_EQ(right.mouse().press_position, (Vec2{10, 40}));
            EXPECT_TRUE(right.mouse().left && right.view_changed());
            EXPECT_FALSE(left.mouse().left || left.view_changed() || whole.view_changed());
        });
    }
    frame([](auto&, auto&, FrameView& right) { EXPECT_FALSE(right.view_changed()); });
}

TEST_P(Views, AnInsetLiesOverItsParent) {
    const Buffer<Vec3> origin{queue(), std::vector<Vec3>(1)};
    frame([&](FrameView& whole, auto&, auto&) {
        whole.camera().mode = Camera::Mode::flat; // Its depths are nearer than a perspective's.
        whole.draw_points(origin, {.size = 9, .colours = {1, 0, 0}, .in_pixels = true});
        whole.view("inset", {0.4f, 0.4f, 0.2f, 0.2f}, Camera{})
            .draw_points(origin, {.size = 9, .colours = {0, 0, 1}, .in_pixels = true});
    });
    EXPECT_EQ(pixel(100, 50), 0xffff0000);
}

TEST_P(Views, TheWheelZoomsAnImageAndNotTheCamera) {
    const Buffer<float> cells{queue(), std::vector<float>(100)};
    std::vector<double> widths;
    events.move_to({50, 50});
    for (int i = 0; i < 3; ++i) {
        if (i == 2) events.scroll(3);
        frame([&](auto&, FrameView& left, auto&) {
            widths.push_back(left.draw_image(cells).cell_size.x);
            EXPECT_EQ(left.view_changed(), i == 0);
        });
    }
    EXPECT_GT(widths[2], 1.5 * widths[1]);
}

TEST_P(Views, AClickFindsItsCell) {
    const Buffer<float> cells{queue(), std::vector<float>(4)};
    std::vector<std::optional<IVec2>> clicked;
    const auto draw = [&](auto&, auto&, FrameView& right) {
        const GridPlacement grid = right.draw_field(cells, {.stretch = true});
        for (const Vec2 click : right.mouse().clicks) clicked.push_back(grid.cell_at(click));
    };
    frame(draw);
    for (const float x : {60.0f, 160.0f}) {
        events.move_to({x, 10});
        events.set_button(&Mouse::Buttons::left, true);
        events.set_button(&Mouse::Buttons::left, false);
        frame(draw);
        frame(draw);
    }
    EXPECT_EQ(clicked, (std::vector<std::optional<IVec2>>{IVec2{2, 0}}));
}

TEST_P(Views, BadRectanglesAreNamed) {
    frame([](FrameView& whole, FrameView& left, auto&) {
        EXPECT_ERROR(whole.view("map", {0, 0, 640, 480}), bad_argument, "map", "fractions");
        EXPECT_ERROR(whole.view("map", Vec4(NAN)), bad_argument, "fractions");
        EXPECT_ERROR(whole.split(0), bad_argument, "1 to 32");
        EXPECT_ERROR(left.on({.viewport = whole.size()}), size_mismatch, "another size");
    });
}

} // namespace
} // namespace baton::test
