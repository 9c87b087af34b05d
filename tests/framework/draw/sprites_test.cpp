#include "fixture.hpp"

#include <glad/gl.h>

namespace baton::test {
namespace {

using Sprites = Scene;
BATON_ON_EACH_ROUTE(Sprites);

TEST_P(Sprites, APointLightsItsOwnPixelAlone) {
    const float nan = std::nanf("");
    const Vec3 place{0.31f, -0.52f, 0.2f};
    // The rest are behind the camera, off screen and not a number.
    const auto places =
        upload({{place, 0.5f}, {0, 0, 9, 0.5f}, {40, 0, 0, 0.5f}, {nan, 0, 0, 0.5f}});
    SpriteRenderer renderer{interop()};
    for (const Raster raster : paths) {
        const Shot shot = shoot([&] {
            renderer.draw(queue(), {places}, viewpoint(),
                          {.raster = raster, .colour = {1, 0.5f, 0.25f}, .in_pixels = true});
        });
        EXPECT_EQ(shot.at(pixel_of(place)), (Vec3{1, 0.5f, 0.25f})) << to_string(raster);
        EXPECT_EQ(shot.sum(), (Vec3{1, 0.5f, 0.25f})) << to_string(raster);
    }
}

TEST_P(Sprites, TheirLightFollowsTheirAreaAtAnySize) {
    SpriteRenderer renderer{interop()};
    for (const float radius : {0.01f, 0.1f, 1.0f}) // Grown and dimmed, small, and in tiles.
        for (const Raster raster : paths) {
            const auto places = upload({{0.004f, 0.007f, 0, radius}});
            const float pixels = radius * viewpoint().projection[1].y * float(size.y) / 8;
            const Shot shot =
                shoot([&] { renderer.draw(queue(), {places}, viewpoint(), {.raster = raster}); });
            // Nine pixels sample the smallest coarsely.
            EXPECT_NEAR(shot.sum().x / (pi * pixels * pixels / 6), 1, pixels < 2 ? 0.2 : 0.01);
        }
}

TEST_P(Sprites, KernelsSumBrightLightWithoutSpillingIntoOtherChannels) {
    const auto places = upload(std::vector<Vec4>(5000, {0, 0, 0, 0.5f}));
    SpriteRenderer renderer{interop()};
    for (const Vec3 colour : {Vec3{3, 0, 0}, Vec3{0, 3, 0}, Vec3{0, 0, 3}, Vec3{1, 2, 4}}) {
        const Shot shot = shoot([&] {
            renderer.draw(queue(), {places}, viewpoint(),
                          {.raster = Raster::compute, .colour = colour, .in_pixels = true});
        });
        EXPECT_LT(length(shot.sum() / 5000 - colour), 0.02f);
    }
}

TEST_P(Sprites, BothPathsGiveTheSamePicture) {
    // Some are past the picture's edges, and some are behind the camera.
    const auto places = scatter(3000, 4, 0.002f, 0.1f), colours = tints(3000, 0.6f);
    SpriteRenderer renderer{interop()};
    expect_same_picture([&](Raster raster) {
        renderer.draw(queue(), {places, colours}, viewpoint(), {.raster = raster});
    });
    const auto points = scatter(3000, 2, 0, 3);
    expect_same_picture([&](Raster raster) {
        renderer.draw(queue(), {points, colours}, viewpoint(),
                      {.raster = raster, .in_pixels = true});
    });
}

TEST_P(Sprites, SolidThingsHideOnlyThoseBehindThem) {
    const auto wall = upload({{0, 0, 0, 0.5f}});
    const auto places = upload({{0, 0, 1, 0.5f}, {0, 0, -1, 0.5f}});
    const auto colours = upload({{1, 0, 0, 1}, {0, 1, 0, 1}});
    SphereRenderer spheres{interop()};
    SpriteRenderer sprites{interop()};
    for (const Raster raster : paths) {
        const Shot shot = shoot([&] {
            spheres.draw(queue(), {wall}, viewpoint(),
                         {.raster = raster, .lighting = {.sun = {}, .sky = {}, .ground = {}}});
            sprites.draw(queue(), {places, colours}, viewpoint(),
                         {.raster = raster, .in_pixels = true});
        });
        EXPECT_EQ(shot.sum(), (Vec3{1, 0, 0})) << to_string(raster);
    }
}

TEST_P(Sprites, OnlyTheLiveAreDrawnAndOnlyInTheViewport) {
    const auto places = upload(std::vector<Vec4>(9, {0, 0, 0, 0.5f}));
    SpriteRenderer renderer{interop()};
    for (const Uint32 count : {4u, 0u, 50u})
        for (const Raster raster : paths) {
            const Buffer<Uint32> live{queue(), std::vector{count}};
            const Shot shot = shoot([&] {
                glViewport(100, 20, 21, 11);
                renderer.draw(queue(), {.places = places, .live = live}, viewpoint(),
                              {.raster = raster, .in_pixels = true});
            });
            EXPECT_EQ(shot.at({110, 25}).x, float(min(count, 9u)));
            EXPECT_EQ(shot.sum().x, float(min(count, 9u)));
        }
}

TEST_P(Sprites, MistakesAreNamed) {
    const auto places = scatter(5, 1, 0, 1), colours = tints(4, 1);
    SpriteRenderer renderer{interop()};
    EXPECT_ERROR(renderer.draw(queue(), {places}, {}), bad_argument, "bind a framebuffer");
    EXPECT_ERROR(renderer.draw(queue(), {places, colours}, {}), size_mismatch, "5", "4 colours");
    EXPECT_ERROR(renderer.draw(queue(), {.places = places, .count = 6}, {}), out_of_range, "6");
    EXPECT_ERROR(parse_raster("cuda"), bad_usage, "cuda", "compute");
}

} // namespace
} // namespace baton::test
