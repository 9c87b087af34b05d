#include <support/backends.hpp>
#include <support/errors.hpp>

#include <baton/app/camera.hpp>
#include <baton/draw/ray_marcher.hpp>

namespace baton::test {
namespace {

constexpr int ray_count = 9;

class VolumeMarch : public OnEachBackend {
protected:
    /// Through 4x4x32 voxels that hold `value` from layer `first` up to `last`, and else 0.
    std::vector<Rgba16f>
    render(const VolumeMedium& medium, float eye_z, float value, Index first = 0, Index last = 32,
           const std::vector<TransferStop>& stops = {{0, Vec3(1), 0}, {1, Vec3(1), 1}}) {
        Image<Unorm16> voxels{device(), {4, 4, 32}};
        std::vector<Unorm16> values(voxels.extent().count(), 0.0f);
        for (Index i = 16 * first; i < 16 * last; ++i) values[i] = value;
        queue().copy(values, voxels);
        Buffer<Rgba16f> pixels{device(), {ray_count, ray_count}};
        RayMarcher marcher{queue(), voxels.extent(), stops, 24};
        const Camera camera{.target = {0, 0, eye_z - 1},
                            .distance = 1,
                            .yaw = 0,
                            .pitch = 0,
                            .field_of_view = 2 * atanf(0.5f)};
        marcher.render(queue(), voxels, medium,
                       {camera.view(), camera.projection({ray_count, ray_count})}, pixels);
        return queue().download(pixels);
    }

    /// Every ray crosses `depth` of extinction along z, and more by its slant.
    static void expect_beer_lambert(const std::vector<Rgba16f>& pixels, float depth,
                                    float tolerance) {
        for (int i = 0; i < ray_count * ray_count; ++i) {
            const Vec2 slope =
                0.5f * Index2{i % ray_count, i / ray_count, ray_count, ray_count}.centred();
            EXPECT_NEAR(1 - pixels[i].w, expf(-depth * length(Vec3{slope, 1})), tolerance)
                << "depth " << depth << ", pixel " << i;
        }
    }

    static constexpr float front = 1;
};
BATON_ON_EACH_BACKEND(VolumeMarch);

// Half floats round by up to 0.00025, and the table's 2048 entries err by as much again.
constexpr float rounding = 0.001f;

TEST_P(VolumeMarch, AUniformSlabFollowsBeerLambertAtAnyStep) {
    for (const float thickness : {0.1f, 0.5f, 1.0f})
        for (const float density : {0.0f, 0.7f, 6.0f})
            for (const float step : {0.004f, 0.3f}) {
                const VolumeMedium slab{{1, 1, thickness / 2}, density, 0, step};
                expect_beer_lambert(render(slab, front, 0.6f), 0.6f * density * thickness,
                                    rounding);
            }
}

TEST_P(VolumeMarch, SoDoesASlabInEmptySpace) {
    const VolumeMedium box{{1, 1, 0.5f}, 4, 0, 1.0f / 256};
    expect_beer_lambert(render(box, front, 1, 6, 14), 4 * 0.25f, rounding);
}

TEST_P(VolumeMarch, OnlyWhatLiesAheadOfTheEyeCounts) {
    const VolumeMedium box{{1, 1, 0.5f}, 2};
    expect_beer_lambert(render(box, -0.2f, 1), 2 * 0.3f, rounding);
    expect_beer_lambert(render(box, -2, 1), 0, 0);
}

TEST_P(VolumeMarch, TheTransferFunctionGivesColourAndOpacity) {
    const auto pixels = render({{1, 1, 0.5f}, 5}, front, 0.5f, 0, 32,
                               {{0.2f, {0, 0, 1}, 0},
                                {0.4f, {1, 0, 0}, 0.3f},
                                {0.6f, {1, 0, 0}, 0.5f},
                                {1, {0, 1, 0}, 1}});
    expect_beer_lambert(pixels, 5 * 0.4f, rounding);
    EXPECT_GT(pixels[40].x, 20 * (pixels[40].y + pixels[40].z));
}

} // namespace
} // namespace baton::test
