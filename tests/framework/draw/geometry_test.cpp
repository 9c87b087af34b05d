// Points, lines, arrows, meshes and volumes, from arrays in device memory.
#include "showing.hpp"

#include <baton/app/camera.hpp>

#include <algorithm>

namespace baton::test {
namespace {

/// Positions are from -1 to 1 across a picture of 40 by 40 pixels, and -z is nearer.
class Geometry : public Painting {
protected:
    static constexpr IVec2 size{40, 40};

    Pixels lines(const StridedView& positions, const LineStyle& style = {}) {
        return picture(size, [&] { painter().draw_lines(queue(), positions, {}, style); });
    }
    Pixels mesh(const StridedView& positions, const StridedView& triangles,
                const MeshStyle& style = {}) {
        return picture(size,
                       [&] { painter().draw_mesh(queue(), positions, triangles, {}, style); });
    }

    static Uint32 at(const Pixels& pixels, float x, float y) {
        return pixels.at(Index(20 * (y + 1)) * 40 + Index(20 * (x + 1)));
    }
    static Vec4 colour_at(const Pixels& pixels, float x, float y) {
        return Vec4(bits_as<Rgba8>(at(pixels, x, y)));
    }
    /// In pixels.
    static float area(const Pixels& pixels) {
        float sum = 0;
        for (const Uint32 pixel : pixels) sum += float(pixel >> 24) / 255;
        return sum;
    }

    static ColourScale greys() { return {.map = ColourMap::grey, .nan_colour = {1, 0, 0}}; }

    const std::vector<Vec2> square{{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    const std::vector<IVec3> halves{{0, 1, 2}, {0, 2, 3}};
};
BATON_ON_EACH_ROUTE(Geometry);

TEST_P(Geometry, PointsTakeEachKindOfColourOnBothPaths) {
    const auto corners = buffer_of(square);
    const auto tints = buffer_of<Vec<Uint8, 3>>({{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}});
    const auto values = buffer_of<double>({7, 9, NAN, 7});
    for (const bool in_kernels : {false, true}) {
        const auto colours_of = [&](const Colouring& colours) {
            const Pixels pixels = picture(size, [&] {
                painter().draw_points(
                    queue(), corners, {},
                    {.size = 3, .colours = colours, .in_pixels = true, .in_kernels = in_kernels});
            });
            Pixels found;
            for (const Vec2 corner : square) found.push_back(at(pixels, corner.x, corner.y));
            return found;
        };
        EXPECT_EQ(colours_of({0, 1, 0}), Pixels(4, green));
        EXPECT_EQ(colours_of(tints), (Pixels{red, green, blue, black}));
        EXPECT_EQ(colours_of({values, greys()}), (Pixels{black, white, red, black}));
    }
}

TEST_P(Geometry, KernelsDrawThePointsThatGlDraws) {
    Random random{5};
    std::vector<Vec3> places(400), tints(400);
    for (Vec3& place : places) place = random.direction() * random.uniform(0, 1.2f);
    for (Vec3& tint : tints) tint = abs(random.direction());
    places[0] = Vec3(NAN), places[1] = {INFINITY, 0, 0}, places[2] = {0, 0, 50};
    const auto positions = buffer_of(places), colours = buffer_of(tints);
    const Camera camera;
    for (const float diameter : {0.001f, 0.06f, 0.4f}) {
        const auto drawn = [&](bool in_kernels) {
            return picture({160, 120}, [&] {
                painter().draw_points(
                    queue(), positions, {camera.view(), camera.projection({160, 120})},
                    {.size = diameter, .colours = colours, .in_kernels = in_kernels});
            });
        };
        const Pixels ours = drawn(true), theirs = drawn(false);
        float different = 0;
        for (Index i = 0; i < ours.size(); ++i) different += ours[i] != theirs[i] ? 1.0f : 0.0f;
        EXPECT_GT(area(ours), 300);
        EXPECT_LT(different, 0.03f * area(theirs)) << diameter;
    }
}

TEST_P(Geometry, ALineHasItsWidthAtAnyAngle) {
    for (const float width : {0.5f, 1.0f, 3.0f, 8.0f})
        for (const float angle : {0.0f, 0.3f, 0.785f, 2.0f}) {
            const Vec2 end = 0.6f * Vec2{cosf(angle), sinf(angle)};
            const float expected = width * (24 + pi / 4 * width);
            EXPECT_NEAR(area(lines(buffer_of<Vec2>({-end, end}), {.width = width})), expected,
                        0.04f * expected + 2.5f);
        }
}

TEST_P(Geometry, LinesArePairsOrPolylinesOrEdges) {
    const auto corners = buffer_of(square), rows = buffer_of(square, 2);
    const auto sides = [](const Pixels& pixels) {
        return std::array{at(pixels, 0, -0.5f) != 0, at(pixels, 0.5f, 0) != 0,
                          at(pixels, 0, 0.5f) != 0, at(pixels, -0.5f, 0) != 0};
    };
    EXPECT_EQ(sides(lines(corners)), (std::array{true, false, true, false}));
    EXPECT_EQ(sides(lines(corners, {.joined = true})), (std::array{true, true, true, false}));
    EXPECT_EQ(sides(lines(StridedView{rows}.transposed(), {.joined = true})),
              (std::array{false, false, false, false})); // The diagonals.
    const auto edges = buffer_of<Int16>({3, 0, 1, 4, -1, 2, 1, 2});
    EXPECT_EQ(sides(lines(corners, {.edges = edges})), (std::array{false, true, false, true}));
}

TEST_P(Geometry, LinesAreColouredByVertexOrByLine) {
    const auto corners = buffer_of(square);
    const Pixels each = lines(corners, {.width = 4, .colours = {buffer_of<int>({3, 8}), greys()}});
    EXPECT_EQ(at(each, 0, -0.5f), black);
    EXPECT_EQ(at(each, 0, 0.5f), white);
    const auto tints = buffer_of<Vec3>({{1, 0, 0}, {0, 0, 1}, {}, {}});
    const Pixels graded = lines(corners, {.width = 4, .colours = tints});
    EXPECT_LT(length(colour_at(graded, 0, -0.5f) - Vec4{0.5f, 0, 0.5f, 1}), 0.06f);
}

TEST_P(Geometry, ANearLineHidesAFarOneButItsSoftEdgeDoesNot) {
    const auto ends = buffer_of<Vec3>({{-1, 0, -0.5f}, {1, 0, -0.5f}, {0, -1, 0}, {0, 1, 0}});
    const auto tints = buffer_of<Vec3>({{1, 0, 0}, {0, 1, 0}});
    const Pixels pixels = lines(ends, {.width = 4.4f, .colours = tints});
    EXPECT_EQ(at(pixels, 0, 0), red);
    EXPECT_EQ(colour_at(pixels, 0, 0.12f).w, 1);
}

TEST_P(Geometry, ATranslucentPolylineIsEvenAtItsCorners) {
    const Pixels pixels =
        lines(buffer_of(square), {.width = 8, .colours = {1, 1, 1, 0.4f}, .joined = true});
    for (const float place : {0.38f, 0.5f, 0.62f})
        EXPECT_EQ(at(pixels, place, -place), at(pixels, 0, -0.5f));
}

TEST_P(Geometry, ALineThatPassesTheEyeIsCutThere) {
    const Camera camera{.distance = 1, .yaw = 0, .pitch = 0};
    const auto rail = buffer_of<Vec3>({{0, -0.1f, -1e6f}, {0, -0.1f, 1e6f}, Vec3(NAN), {}});
    const Pixels pixels = picture(size, [&] {
        painter().draw_lines(queue(), rail, {camera.view(), camera.projection(size)}, {.width = 2});
    });
    EXPECT_NEAR(area(pixels), 2 * 21, 3); // From the horizon down.
    EXPECT_EQ(at(pixels, 0, 0.2f), 0);
}

TEST_P(Geometry, AnArrowHasAHeadAtItsTip) {
    const auto origin = buffer_of<Vec2>({{-0.8f, 0}});
    const auto vector = buffer_of<DVec2>({{0.4, 0}});
    const Pixels pixels = picture(size, [&] {
        painter().draw_arrows(queue(), origin, vector, {}, {.width = 2, .scale = 4});
    });
    EXPECT_NE(at(pixels, -0.5f, 0), 0);
    EXPECT_EQ(at(pixels, -0.5f, 0.12f), 0);
    EXPECT_NE(at(pixels, 0.35f, 0.12f), 0);
    EXPECT_EQ(at(pixels, 0.9f, 0), 0);
}

TEST_P(Geometry, AMeshLeavesOutWhatCannotBeDrawn) {
    std::vector<Vec2> places = square;
    places.insert(places.end(), {Vec2(NAN), {INFINITY, 0}});
    const auto corners = buffer_of(places);
    const Pixels whole = mesh(corners, buffer_of(halves));
    EXPECT_EQ(area(whole), 400);
    const auto damaged = buffer_of<long long>(
        {0, 1, 2, 0, 1, 4, 0, 1, 5, 0, 1, 6, -1, 1, 2, 1LL << 32, 1, 3, 0, 2, 3});
    EXPECT_EQ(mesh(corners, damaged), whole);
    EXPECT_EQ(area(mesh(corners, StridedView{damaged}.first(0))), 0);
}

TEST_P(Geometry, WorkedOutNormalsAreThoseOfTheSurface) {
    constexpr int side = 33;
    std::vector<Vec3> dome;
    std::vector<IVec3> cells;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 p = (Vec2(IVec2{i % side, i / side}) - 16) / 27;
        dome.emplace_back(p, sqrtf(1 - dot(p, p)));
        if (i % side < side - 1 && i / side < side - 1)
            cells.insert(cells.end(), {{i, i + 1, i + side}, {i + 1, i + side + 1, i + side}});
    }
    const auto positions = buffer_of(dome),
               upward = buffer_of(std::vector(dome.size(), Vec3{0, 0, 1}));
    const auto triangles = buffer_of(cells);
    const auto worst = [](const Pixels& a, const Pixels& b) {
        float most = 0;
        for (Index i = 0; i < a.size(); ++i)
            most = max(most, length(Vec4(bits_as<Rgba8>(a[i])) - Vec4(bits_as<Rgba8>(b[i]))));
        return most;
    };
    const Pixels worked_out = mesh(positions, triangles);
    EXPECT_LT(worst(worked_out, mesh(positions, triangles, {.normals = positions})), 0.03f);
    EXPECT_GT(worst(worked_out, mesh(positions, triangles, {.normals = upward})), 0.2f);
}

TEST_P(Geometry, AMeshHasAWireframeAndColoursForItsFaces) {
    const auto corners = buffer_of(square);
    const auto triangles = buffer_of(halves);
    const Pixels plain = mesh(corners, triangles),
                 wired = mesh(corners, triangles, {.wireframe = true}),
                 bare = mesh(corners, triangles, {.solid = false});
    EXPECT_EQ(at(wired, 0.3f, -0.2f), at(plain, 0.3f, -0.2f));
    EXPECT_LT(colour_at(wired, 0, 0).z, 0.6f * colour_at(plain, 0, 0).z);
    EXPECT_EQ(at(bare, 0.3f, -0.2f), 0);
    EXPECT_NE(at(bare, 0, 0), 0);

    const Pixels faces =
        mesh(corners, triangles, {.colours = buffer_of<Vec3>({{1, 0, 0}, {0, 1, 0}})});
    EXPECT_GT(colour_at(faces, 0.3f, -0.2f).x, 0.7f);
    EXPECT_LT(colour_at(faces, -0.2f, 0.3f).x, 0.1f);
}

TEST_P(Geometry, AVolumeFollowsItsStridesAndLiesBehindSolids) {
    constexpr int side = 8;
    std::vector<float> right_half(Index{side} * side * side);
    for (Index i = 0; i < right_half.size(); ++i) right_half[i] = i % side < side / 2 ? 0 : 1;
    right_half[0] = NAN;
    const auto voxels = buffer_of(right_half);
    const StridedView grid{voxels, {side, side, side}};
    const auto wall = buffer_of<Vec3>({{-9, 0, 2}, {9, 0, 2}, {0, 9, 2}});
    const auto triangle = buffer_of<int>({0, 1, 2});
    const Camera camera{.distance = 5, .yaw = 0, .pitch = 0};
    const Viewpoint viewpoint{camera.view(), camera.projection(size)};
    const auto seen = [&](const StridedView& values, bool walled, const VolumeStyle& style = {}) {
        return picture(size, [&] {
            if (walled) painter().draw_mesh(queue(), wall, triangle, viewpoint);
            painter().draw_volume(queue(), values, viewpoint, style);
        });
    };
    const Pixels plain = seen(grid, false), turned = seen(grid.transposed(), false);
    EXPECT_GT(colour_at(plain, 0.3f, -0.3f).w, 0.99f);
    EXPECT_EQ(at(plain, -0.3f, 0.3f), 0);
    EXPECT_GT(colour_at(turned, -0.3f, 0.3f).w, 0.99f);
    EXPECT_EQ(at(turned, 0.3f, -0.3f), 0);

    const Pixels walled = seen(grid, true);
    EXPECT_EQ(at(walled, 0.3f, -0.3f), at(plain, 0.3f, -0.3f));
    EXPECT_EQ(at(walled, 0.3f, 0.3f), at(seen(grid.flipped(0), true), 0.3f, 0.3f));
    const Vec4 tinted = colour_at(seen(grid, false, {.colours = {0, 1, 0}}), 0.3f, 0);
    EXPECT_TRUE(tinted.x == 0 && tinted.y > 0.3f);
}

TEST_P(Geometry, BoundsHoldWhatIsDrawn) {
    const auto places = buffer_of<Vec3>({{1, 2, 3}, {NAN, 1e6f, 0}, {-1, 5, 3}});
    using Box = std::array<Vec3, 2>;
    EXPECT_EQ(painter().find_bounds(queue(), places), (Box{{{-1, 2, 3}, {1, 5, 3}}}));
    EXPECT_EQ(painter().find_bounds(queue(), places, places, 2), (Box{{{-3, 2, 3}, {3, 15, 9}}}));
    EXPECT_EQ(painter().find_bounds(queue(), StridedView{places}.first(0)), std::nullopt);
}

TEST_P(Geometry, BadShapesAreNamed) {
    const auto corners = buffer_of(square);
    const auto triangles = buffer_of(halves);
    const auto three = buffer_of<float>({1, 2, 3});
    EXPECT_ERROR(lines(three), bad_argument, "positions", ".components = 3");
    EXPECT_ERROR(lines(StridedView{corners}.first(3)), size_mismatch, "3 positions", "joined");
    EXPECT_ERROR(lines(corners, {.width = NAN}), bad_argument, "width");
    EXPECT_ERROR(lines(corners, {.colours = three}), size_mismatch, "3 colours", "2 lines");
    EXPECT_ERROR(lines(corners, {.colours = corners}), bad_argument, "not pairs");
    EXPECT_ERROR(lines(corners, {.edges = triangles}), size_mismatch, "2 indices");
    EXPECT_ERROR(mesh(corners, three, {.label = "hull"}), bad_argument, "hull", "integers");
    EXPECT_ERROR(mesh(corners, buffer_of<int>({0, 1})), size_mismatch, "3 indices");
    EXPECT_ERROR(mesh(corners, triangles, {.normals = triangles}), size_mismatch, "2 normals");
    EXPECT_ERROR(mesh({corners, 5}, triangles), out_of_range, "positions");
    const auto drawn = [&](const std::function<void()>& draw) { picture(size, draw); };
    EXPECT_ERROR(drawn([&] { painter().draw_arrows(queue(), corners, triangles, {}); }),
                 size_mismatch, "2 vectors for 4 origins");
    EXPECT_ERROR(drawn([&] { painter().draw_volume(queue(), three, {}); }), bad_argument, "slices");
    EXPECT_ERROR(drawn([&] { painter().draw_points(queue(), corners, {}, {.colours = three}); }),
                 size_mismatch, "3 colours for 4 points");
    EXPECT_EQ(area(mesh(corners, triangles)), 400);
}

} // namespace
} // namespace baton::test
