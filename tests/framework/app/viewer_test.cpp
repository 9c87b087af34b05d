// The window for a program with a loop of its own.
#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/app/viewer.hpp>
#include <baton/compute.hpp>

#include <thread>

namespace baton::test {
namespace {

class Viewing : public OnEachBackend {
protected:
    Picture saved(const Viewer& viewer) const {
        viewer.save(scratch / "picture.png");
        return read_picture(scratch / "picture.png");
    }

    static std::vector<int> reds(const Picture& picture) {
        std::vector<int> levels;
        levels.reserve(picture.pixels.size());
        for (const Rgba8& pixel : picture.pixels)
            levels.push_back(int(std::lround(255 * float(pixel.x))));
        return levels;
    }

    Scratch scratch;
    const ViewerOptions tiny{.size = IVec2{2, 2}, .headless = true};
    const FieldStyle grey{.colours = ColourMap::grey};
};
BATON_ON_EACH_BACKEND(Viewing);

TEST_P(Viewing, SavesTheLastField) {
    Viewer viewer{queue(), tiny};
    EXPECT_ERROR(viewer.save(scratch / "early.png"), bad_argument, "nothing has been shown");
    Buffer<float> cells{device(), {2, 2}};
    queue().copy(std::vector<float>{5, 5, 5, 9}, cells);
    viewer.show_field(cells, grey);
    queue().copy(std::vector<float>{5, 9, 5, 5}, cells);
    viewer.show_field(cells, grey);
    EXPECT_EQ(reds(saved(viewer)), (std::vector{0, 255, 0, 0}));
    EXPECT_TRUE(viewer.is_open());
    EXPECT_ERROR(viewer.save(scratch / "a.jpg"), bad_usage, ".png");
    EXPECT_ERROR(Viewer(queue(), {.size = IVec2{0, 0}}), bad_argument, "1x1");
}

TEST_P(Viewing, TwoTakeTurnsAndEndInEitherOrder) {
    std::optional<Viewer> first{std::in_place, queue(), tiny};
    Viewer second{queue(), tiny};
    Buffer<float> cells{device(), {2, 2}};
    queue().copy(std::vector<float>{1, 0, 0, 0}, cells);
    first->show_field(cells, grey);
    queue().copy(std::vector<float>{0, 0, 0, 1}, cells);
    second.show_field(cells, grey);
    EXPECT_EQ(reds(saved(*first)), (std::vector{255, 0, 0, 0}));
    second.show_field(cells, grey);
    first.reset();
    EXPECT_EQ(reds(saved(second)), (std::vector{0, 0, 0, 255}));
}

TEST_P(Viewing, NothingOfOneFrameShowsInTheNext) {
    const Buffer<Vec3> near{queue(), std::vector<Vec3>{{-1, -1, 1}, {1, -1, 1}, {0, 1, 1}}};
    const Buffer<Vec3> far{queue(), std::vector<Vec3>{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
    const Buffer<int> triangle{queue(), std::vector{0, 1, 2}};
    const Buffer<float> grey_image{queue(), std::vector{0.5f}};
    const auto last_of = [&](std::initializer_list<std::string_view> frames) {
        Viewer viewer{queue(), {.size = IVec2{24, 24}, .headless = true, .frames_data = false}};
        for (const std::string_view draws : frames) {
            for (const char draw : draws)
                draw == 'i' ? void(viewer.draw_image(grey_image))
                            : viewer.draw_mesh(draw == 'n' ? near : far, triangle);
            viewer.show();
        }
        return reds(viewer.picture());
    };
    for (const std::string_view draws : {"", "i", "if"})
        EXPECT_EQ(last_of({"in", "i", draws}), last_of({draws})) << draws;
}

TEST_P(Viewing, ACaptionIsTextInTheTopLeftCorner) {
    Viewer viewer{queue(), {.size = IVec2{200, 100}, .headless = true}};
    const auto lit_pixels = [&](std::string_view text) {
        viewer.draw_caption(text);
        viewer.show();
        const std::vector<int> levels = reds(viewer.picture());
        const auto is_lit = [](int level) { return level > 128; };
        EXPECT_EQ(std::count_if(levels.begin(), levels.begin() + 200 * 50, is_lit), 0);
        return std::ranges::count_if(levels, is_lit);
    };
    EXPECT_EQ(lit_pixels(""), 0);
    EXPECT_GT(lit_pixels("loss##%s"), lit_pixels("loss"));
    EXPECT_ERROR(viewer.draw_caption("\xff"), bad_argument, "not UTF-8");
}

TEST_P(Viewing, ControlsKeepTheirValuesAndShowOnlyInTheOverlay) {
    Viewer viewer{queue(), {.size = IVec2{320, 200}, .headless = true}};
    const auto frame = [&](double initial) {
        EXPECT_EQ(viewer.slider("gain", initial, {0, 1}), 0.25);
        EXPECT_EQ(viewer.slider("steps", 3, {1, 9}), 3);
        EXPECT_TRUE(viewer.toggle("on", true));
        EXPECT_FALSE(viewer.button("reset"));
        viewer.show();
        return lit_share(viewer.picture());
    };
    EXPECT_EQ(frame(0.25), 0);
    viewer.overlay = true;
    frame(0.5);
    EXPECT_GT(frame(0.5), 0.01);
    EXPECT_ERROR(viewer.toggle("gain"), bad_argument, "another kind of control");
    EXPECT_ERROR(viewer.slider("wide", 2.0, {0, 1}), bad_argument, "must lie in");
}

TEST_P(Viewing, AnotherThreadTakesOverAfterARelease) {
    Viewer viewer{queue(), tiny};
    Buffer<float> cells{device(), {2, 2}};
    queue().copy(std::vector<float>{0, 1, 0, 0}, cells);
    viewer.show();
    viewer.release();
    std::jthread{[&] {
        viewer.show_field(cells, grey);
        viewer.release();
    }}.join();
    EXPECT_EQ(reds(viewer.picture()), (std::vector{0, 255, 0, 0}));
}

TEST_P(Viewing, FramesItsDataUnlessTheCameraIsSet) {
    const Buffer<Vec3> far{queue(), std::vector<Vec3>{{900, 0, 5}, {980, 60, 5}, {900, 60, 5}}};
    const Buffer<int> triangle{queue(), std::vector{0, 1, 2}};
    const auto lit = [&](float distance) {
        Viewer viewer{queue(), {.size = IVec2{48, 48}, .headless = true}};
        viewer.camera.distance = distance;
        viewer.draw_mesh(far, triangle);
        viewer.draw_lines(far, {.joined = true});
        viewer.show();
        return lit_share(saved(viewer));
    };
    EXPECT_GT(lit(Camera{}.distance), 0.1);
    EXPECT_EQ(lit(2), 0);
}

TEST_P(Viewing, PointsFollowTheCamera) {
    Viewer viewer{queue(), {.size = IVec2{33, 33}, .headless = true, .frames_data = false}};
    const Buffer<Vec3> points{queue(), std::vector<Vec3>{{9, 0, 0}}};
    const PointStyle style{.size = 0.5f, .colour = Vec3{1}};
    viewer.show_points(points, style);
    EXPECT_EQ(lit_share(saved(viewer)), 0);
    viewer.camera.target = {9, 0, 0};
    viewer.show_points(points, style);
    const std::vector<int> levels = reds(saved(viewer));
    EXPECT_GT(levels[levels.size() / 2], 150);
    EXPECT_LT(levels[0], 30);
}

} // namespace
} // namespace baton::test
