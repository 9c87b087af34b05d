// The one-liners, in a whole program.
#include "grids.cuh"

#include <support/program.hpp>

#include <baton/app.hpp>

#include <algorithm>

namespace baton::test {
namespace {

Picture picture_of(const std::function<FrameFunction(Setup&)>& set_up) {
    const Scratch scratch;
    const Sample sample{"own", "", set_up};
    run_gallery(
        {&sample, 1}, 0, "own",
        {"--headless", "--frames", "2", "--size", "240x120", "--screenshot", scratch / "a.png"});
    return read_picture(scratch / "a.png");
}

TEST(ShowingInAFrame, AFieldKeepsItsExactColours) {
    const Picture picture = picture_of([](baton::Setup& setup) {
        return [heights = Buffer<double>{setup.device(), {300, 200}}](Frame& frame) mutable {
            frame.launch(interfere, heights.extent(), heights, frame.time());
            frame.draw_field(heights);
        };
    });
    EXPECT_GT(lit_share(picture), 0.3);
    const auto is_marked = [](Rgba8 pixel) { return pixel.x.bits == 255 && pixel.z.bits == 217; };
    EXPECT_GT(std::ranges::count_if(picture.pixels, is_marked), 121); // More than the swatch.
}

TEST(ShowingInAFrame, AFieldLeavesLaterFramesAsTheyWere) {
    const auto last_frame = [](bool field_first) {
        return picture_of([=](baton::Setup& setup) {
            setup.look.background = Vec3(0.2f);
            return [=, heights = Buffer<double>{setup.device(), {3, 2}}](Frame& frame) mutable {
                frame.launch(interfere, heights.extent(), heights, frame.time());
                if (field_first && frame.number() == 0) frame.draw_field(heights);
            };
        });
    };
    EXPECT_EQ(compare(last_frame(true), last_frame(false)).worst, 0);
}

TEST(ShowingInAFrame, ASmallFieldLeavesTheRestOfTheFrameAlone) {
    const auto with = [](bool field) {
        return picture_of([=](baton::Setup& setup) {
            setup.look.background = {0.2f, 0.5f, 3};
            return [=, cells = Buffer<float>{setup.queue(), std::vector{1.0f}}](Frame& frame) {
                if (field)
                    frame.view("inset", {0, 0, 0.25f, 0.5f})
                        .draw_field(cells, {.colours = ColourMap::viridis,
                                            .range = ValueRange{0, 1},
                                            .stretch = true});
            };
        });
    };
    const Picture inset = with(true), bare = with(false);
    for (Index i = 0; i < bare.pixels.size(); ++i)
        ASSERT_EQ(bits_as<Uint32>(inset.pixels[i]),
                  i % 240 < 60 && i / 240 < 60 ? 0xff25e7fd : bits_as<Uint32>(bare.pixels[i]))
            << i;
}

TEST(ShowingInAFrame, BloomDoesNotSpreadANan) {
    const auto with = [](float light) {
        return picture_of([=](baton::Setup& setup) {
            setup.look.bloom = 0.3f;
            return [=, one = Buffer<Vec3>{setup.queue(), std::vector<Vec3>(1)}](Frame& frame) {
                frame.draw_points(one, {.colour = Vec3(light)});
            };
        });
    };
    EXPECT_GT(lit_share(with(1000)), 0.002);
    EXPECT_LT(lit_share(with(NAN)), 0.0002);
}

struct Particle {
    double mass;
    DVec3 position;
};

TEST(ShowingInAFrame, AMemberOfEachElementIsAPoint) {
    const auto lit_with = [](DVec3 place) {
        return lit_share(picture_of([&](baton::Setup& setup) {
            const std::vector<Particle> one{{1, place}};
            return [particles = Buffer<Particle>{setup.queue(), one}](Frame& frame) {
                frame.draw_points({particles, &Particle::position}, {.size = 0.2f});
            };
        }));
    };
    EXPECT_GT(lit_with({0, 0.2, 0}), 0);
    EXPECT_EQ(lit_with({0, 900, 0}), 0);
}

} // namespace
} // namespace baton::test
