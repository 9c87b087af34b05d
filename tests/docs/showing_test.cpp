// The snippets of docs/guide/showing-data.md and input-and-views.md.
#include <support/program.hpp>

#include <baton/app.hpp>

namespace baton::test {
namespace {

struct ShowingSnippets {
    Setup& setup;
    Buffer<Vec3> positions{setup.queue(), std::vector<Vec3>{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    Buffer<int> triangles{setup.queue(), std::vector{0, 1, 2}};
    Buffer<float> strain{setup.queue(), std::vector<float>{1, 2, 3}};
    Buffer<Vec2> path{setup.queue(), std::vector<Vec2>{{0, 0}, {1, 1}, {3, 0}}};
    std::optional<IVec2> chosen{};
    int undone = 0;
    float thrust = 0;

    void operator()(Frame& frame) {
        const Buffer<float>& speeds = strain;
        if (frame.input().pressed("ctrl+z")) ++undone;
        if (frame.input().held("up")) thrust += frame.delta();
        if (frame.number() == 0) {
            frame.draw_mesh(
                positions, triangles,
                {.colours = {strain, {.map = ColourMap::turbo, .title = "Strain", .unit = "%"}},
                 .wireframe = true});
        } else if (frame.number() == 1) {
            const GridPlacement grid = frame.draw_field(speeds, {.title = "Speed", .unit = "m/s"});
            frame.on(grid).draw_lines(path, {.joined = true});
            for (const Vec2 click : frame.mouse().clicks) chosen = grid.cell_at(click);
        } else {
            std::vector<FrameView> views = frame.split(2);
            views[0].draw_points(positions);
            views[1].draw_mesh(positions, triangles);
            frame.view("map", {0.75f, 0, 0.25f, 0.25f}).draw_field(speeds, {.legend = false});
        }
    }
};

TEST(Manual, DrawsInputAndViews) {
    const Scratch scratch;
    const Sample sample{"snippets", "", [](baton::Setup& setup) {
                            setup.claim_key("s", "Walk backwards");
                            return ShowingSnippets{setup};
                        }};
    for (const char* frames : {"1", "2", "3"}) {
        run_gallery({&sample, 1}, 0, "snippets",
                    {"--headless", "--frames", frames, "--size", "200x120", "--screenshot",
                     scratch / "a.png"});
        EXPECT_GT(lit_share(read_picture(scratch / "a.png")), 0.03) << frames;
    }
}

} // namespace
} // namespace baton::test
