#include "showing.hpp"
#include "splat_reference.hpp"

#include <baton/app/camera.hpp>
#include <baton/draw.hpp>

namespace baton::test {
namespace {

void add_splat(SplatScene& scene, Vec3 position, Vec3 scale, float opacity, Vec3 colour) {
    scene.positions.push_back(position);
    scene.rotations.emplace_back(1, 0, 0, 0);
    scene.scales.push_back(scale);
    scene.opacities.push_back(opacity);
    scene.harmonics.push_back((colour - 0.5f) / 0.28209479f);
}

/// Specks, blobs and needles, all about the camera too.
SplatScene random_splats(Index count, int degree, float largest = 0.5f) {
    SplatScene scene{.degree = degree};
    Random random{count};
    const auto vector = [&] { return Vec3{random.normal(), random.normal(), random.normal()}; };
    for (Index i = 0; i < count; ++i) {
        scene.positions.push_back(vector());
        scene.rotations.emplace_back(vector(), 0.3f);
        scene.scales.push_back(largest * exp(-4 * abs(vector())));
        scene.opacities.push_back(min(random.uniform(0, 1.2f), 1.0f));
        for (int k = 0; k < (degree + 1) * (degree + 1); ++k)
            scene.harmonics.push_back((k == 0 ? 0.6f : 0.15f) * vector());
    }
    return scene;
}

SplatCamera splat_camera(IVec2 size) {
    const Mat3 turn = rotation(normalize(Vec3{1, 2, 0.5f}), 0.7f);
    return {"", size, -2.5f * turn[2], turn, Vec2{0.9f, 0.8f} * float(max(size.x, size.y))};
}

class SplatImage : public OnEachBackend {
protected:
    void TearDown() override { renderer_.reset(); }

    std::vector<Vec4> render(const SplatScene& scene, const SplatCamera& camera,
                             const SplatStyle& style = {}) {
        if (!renderer_) renderer_.emplace(device());
        Image<Rgba16f> colour{device(), camera.size};
        Image<float> depth{device(), camera.size};
        renderer_->render(queue(), {queue(), scene}, camera.viewpoint(), {colour, depth}, style);
        depths = queue().download(depth);
        const std::vector<Rgba16f> halves = queue().download(colour);
        return {halves.begin(), halves.end()};
    }

    void expect_reference(const std::vector<Vec4>& made, const SplatScene& scene,
                          const SplatCamera& camera) {
        const std::vector<ReferencePixel> expected = reference_splats(scene, camera);
        double squares = 0, depth_gaps = 0;
        for (Index i = 0; i < made.size(); ++i) {
            const DVec4 gap = DVec4(made[i]) - DVec4{expected[i].colour, 1 - expected[i].passed};
            squares += dot(gap, gap) / 4;
            depth_gaps += std::abs(depths[i] * made[i].w - expected[i].depth);
        }
        EXPECT_LT(std::sqrt(squares / double(made.size())), 1e-3)
            << "60 dB, at degree " << scene.degree;
        EXPECT_LT(depth_gaps / double(made.size()), 3e-3);
    }

    std::vector<float> depths;

private:
    std::optional<SplatRenderer> renderer_;
};
BATON_ON_EACH_BACKEND(SplatImage);

TEST_P(SplatImage, EveryDegreeMatchesADoublePrecisionReference) {
    const SplatCamera camera = splat_camera({101, 67});
    for (int degree = 0; degree <= 3; ++degree) {
        SplatScene scene = random_splats(1000, degree);
        scene.antialiased = degree == 1;
        expect_reference(render(scene, camera), scene, camera);
    }
    EXPECT_EQ(Splats::bytes_each(3), 128);
}

TEST_P(SplatImage, SoDoesAnySizeOfPictureOrList) {
    for (const auto& [size, count] :
         {std::pair{IVec2{1, 1}, 50}, {{3, 700}, 300}, {{640, 480}, 40}, {{33, 9}, 30'000}}) {
        const SplatScene scene = random_splats(Index(count), 0, count > 1000 ? 0.02f : 2);
        expect_reference(render(scene, splat_camera(size)), scene, splat_camera(size));
    }
}

TEST_P(SplatImage, APictureOfMoreThan65536BinsIsWhole) {
    if (GetParam() == Backend::cpu) GTEST_SKIP() << "70 megapixels are too slow here";
    const SplatScene scene = random_splats(3, 0, 30);
    const SplatCamera camera = splat_camera({8400, 8300});
    expect_reference(render(scene, camera), scene, camera);
}

TEST_P(SplatImage, ListsThatOutgrowTheirMemoryLoseNothing) {
    const SplatCamera camera = splat_camera({200, 150});
    SplatScene scene = random_splats(300, 0, 1e-3f);
    render(scene, camera);
    for (Vec3& scale : scene.scales) scale = Vec3(3);
    for (float& opacity : scene.opacities) opacity = 0.01f;
    expect_reference(render(scene, camera), scene, camera);
}

TEST_P(SplatImage, WhatCannotBeSeenLeavesItClear) {
    const SplatCamera camera{"", {40, 30}, {}, {}, {30, 30}};
    SplatScene scene;
    const auto is_clear = [&] { return std::ranges::count(render(scene, camera), Vec4{}) == 1200; };
    EXPECT_TRUE(is_clear());
    add_splat(scene, {0, 0, -1}, Vec3(5), 1, Vec3(1));
    add_splat(scene, {0, 0, 1}, Vec3(5), 0.003f, Vec3(1));
    for (const float bad : {NAN, INFINITY, -INFINITY}) {
        add_splat(scene, {0, bad, 1}, Vec3(1), 1, Vec3(1));
        add_splat(scene, {0, 0, 1}, {1, 1, bad}, 1, Vec3(1));
        add_splat(scene, {0, 0, 1}, Vec3(1), 1, Vec3(1));
        scene.rotations.back().y = bad;
    }
    add_splat(scene, {0, 0, 1}, Vec3(1), NAN, Vec3(1));
    add_splat(scene, {3e38f, 0, 1}, Vec3(1), 1, Vec3(1));
    EXPECT_TRUE(is_clear());

    add_splat(scene, {0, 0, 1}, Vec3(0), 1, {NAN, INFINITY, -INFINITY});
    for (const Vec4 pixel : render(scene, camera)) ASSERT_TRUE(is_finite(pixel));
}

TEST_P(SplatImage, ACameraInsideAHugeSplatSeesItEverywhere) {
    for (const float scale : {1e3f, 1e30f}) {
        SplatScene scene;
        add_splat(scene, {0.3f, 0, 1}, Vec3(scale), 0.5f, {1, 0.5f, 0});
        for (const Vec4 pixel : render(scene, {"", {70, 40}, {}, {}, {30, 30}}))
            ASSERT_LT(length(pixel - Vec4{0.5f, 0.25f, 0, 0.5f}), 0.003f) << scale;
    }
}

TEST_P(SplatImage, TheStyleLowersTheDegreeScalesAndCrops) {
    const SplatCamera camera = splat_camera({64, 48});
    const SplatScene scene = random_splats(500, 2);
    SplatScene edited = scene;
    for (Index i = 0; i < edited.positions.size(); ++i) {
        edited.scales[i] *= 0.5f;
        if (edited.positions[i].x > 0.3f) edited.opacities[i] = 0;
        std::fill_n(&edited.harmonics[9 * i + 4], 5, Vec3{});
    }
    expect_reference(
        render(scene, camera, {.degree = 1, .scale = 0.5f, .crop = Bounds{Vec3(-9), {0.3f, 9, 9}}}),
        edited, camera);
}

TEST_P(SplatImage, TheOtherViewsShowDepthAndWork) {
    const SplatCamera camera{"", {64, 32}, {}, {}, {16, 16}};
    SplatScene scene;
    add_splat(scene, {-0.5f, 0, 0.5f}, Vec3(0.05f), 1, Vec3(1));
    for (int i = 0; i < 500; ++i) add_splat(scene, {2, 0, 2}, Vec3(0.2f), 0.01f, Vec3(1));
    constexpr Index left = 16 * 64 + 16, right = 16 * 64 + 48;
    const auto depth = render(scene, camera, {.view = SplatStyle::View::depth});
    EXPECT_GT(depth[left].x, 2 * depth[left].z);
    EXPECT_GT(depth[right].z, 2 * depth[right].x);
    const auto work = render(scene, camera, {.view = SplatStyle::View::work});
    EXPECT_GT(work[right].x, work[left].x + 0.5f);
}

TEST_P(SplatImage, TheBulkLeavesOutStrays) {
    SplatScene scene = random_splats(3000, 0);
    for (Index i = 0; i < 300; ++i) scene.positions[i] *= i % 2 == 0 ? 1e5f : NAN;
    const Bounds bulk = Splats{queue(), scene}.bulk(queue()).value();
    EXPECT_NEAR(bulk.high.x, 2.1f, 0.4f);
    EXPECT_NEAR(bulk.low.z, -2.1f, 0.4f);
    for (Index i = 600; i < 3000; ++i) scene.positions[i].y = 0;
    EXPECT_GT(Splats(queue(), scene).bulk(queue())->high.y, 1)
        << "what stands on a floor is no stray";
    EXPECT_FALSE(Splats(queue(), SplatScene{}).bulk(queue()));
}

TEST_P(SplatImage, MistakesAreNamed) {
    SplatScene scene = random_splats(5, 1);
    EXPECT_ERROR(render(scene, splat_camera({8, 8}), {.scale = NAN}), bad_argument, "scale");
    scene.degree = 2;
    EXPECT_ERROR(Splats(queue(), scene), size_mismatch, "9 terms");
    EXPECT_ERROR(Splats(device(), 5, 4), bad_argument, "degree 4");
}

class PaintedSplats : public Painting {};
BATON_ON_EACH_ROUTE(PaintedSplats);

TEST_P(PaintedSplats, AMeshHidesOnlyThoseBehindIt) {
    SplatScene scene;
    add_splat(scene, {-0.6f, 0, 0.3f}, Vec3(0.1f), 1, {1, 0, 0});
    add_splat(scene, {0.6f, 0, -0.3f}, Vec3(0.1f), 1, {1, 0, 0});
    const Splats splats{queue(), scene};
    const auto corners = buffer_of<Vec3>({{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}});
    const auto triangle = buffer_of<IVec3>({{0, 1, 2}});
    for (const Camera::Mode mode : {Camera::Mode::orbit, Camera::Mode::flat}) {
        const Camera camera{.distance = 3, .yaw = 0, .pitch = 0, .mode = mode};
        const Viewpoint viewpoint{camera.view(), camera.projection({64, 64})};
        const auto reddened = [&](bool depth_test) {
            const Pixels pixels = picture({64, 64}, [&] {
                painter().draw_mesh(queue(), corners, triangle, viewpoint, {.colours = {0, 0, 1}});
                painter().draw_splats(queue(), splats, viewpoint, {.depth_test = depth_test});
            });
            return std::pair{(pixels[32 * 64 + 13] & 255) > 200,
                             (pixels[32 * 64 + 48] & 255) > 200};
        };
        EXPECT_EQ(reddened(true), std::pair(true, false));
        EXPECT_EQ(reddened(false), std::pair(true, true));
    }
}

TEST_P(PaintedSplats, TheManualsTwoWaysAgree) {
    Queue& queue = this->queue();
    Painter& painter = this->painter();
    const SplatScene scene = random_splats(50, 0);
    const Viewpoint viewpoint = splat_camera({16, 16}).viewpoint();
    const Pixels drawn = picture({16, 16}, [&] {
        const Splats splats{queue, scene}; // From read_splats, or made by hand.
        painter.draw_splats(queue, splats, viewpoint);
    });

    const Splats splats{queue, scene};
    SharedImage<Rgba16f> shared{interop(), {16, 16}};
    Image<float> depth{queue.device(), shared.extent()};
    with_mapped(queue, write(shared), [&](auto& colour) {
        SplatRenderer renderer{queue.device()};
        renderer.render(queue, splats, viewpoint, {.colour = colour, .depth = depth});
    });
    const Pixels copied = picture({16, 16}, [&] { painter.draw_image(shared); });
    for (Index i = 0; i < drawn.size(); ++i) ASSERT_NEAR(drawn[i] & 255, copied[i] & 255, 1);
}

TEST_P(PaintedSplats, ATrainersArraysGiveTheSamePicture) {
    SplatScene scene = random_splats(300, 1);
    const Viewpoint viewpoint = splat_camera({48, 32}).viewpoint();
    const Splats stored{queue(), scene};
    const Pixels expected =
        picture({48, 32}, [&] { painter().draw_splats(queue(), stored, viewpoint); });

    for (Vec3& scale : scene.scales)
        scale = {std::log(scale.x), std::log(scale.y), std::log(scale.z)};
    for (float& opacity : scene.opacities) opacity = std::log(opacity / (1 - opacity));
    const auto positions = buffer_of(scene.positions), scales = buffer_of(scene.scales),
               terms = buffer_of(scene.harmonics);
    const auto rotations = buffer_of(scene.rotations);
    const auto opacities = buffer_of(scene.opacities);
    constexpr std::ptrdiff_t row = 4 * sizeof(Vec3);
    SplatArrays arrays{positions,
                       rotations,
                       scales,
                       opacities,
                       {terms, 300, {.x = row}},
                       StridedView{terms, {3, 300}, {.y = row, .offset = sizeof(Vec3)}}};
    const auto draw = [&] { painter().draw_splats(queue(), arrays, viewpoint); };
    const Pixels made = picture({48, 32}, draw);
    for (Index i = 0; i < made.size(); ++i) ASSERT_NEAR(made[i] & 255, expected[i] & 255, 1);

    arrays.rest = StridedView{terms, {2, 300}};
    EXPECT_ERROR(picture({48, 32}, draw), bad_argument, "3 terms");
    arrays.opacities = arrays.opacities.first(7);
    EXPECT_ERROR(picture({48, 32}, draw), size_mismatch, "7 opacities");
}

} // namespace
} // namespace baton::test
