#include <support/backends.hpp>
#include <support/errors.hpp>

#include <volume/marcher.hpp>

namespace baton::test {
namespace {

using namespace volume;

constexpr int side = 9;

class VolumeMarch : public OnEachBackend {
protected:
    /// Through 4x4x32 voxels that hold `value` from layer `first` up to `last`, and else 0.
    std::vector<Rgba16f> render(const Medium& medium, const Rays& rays, float value,
                                Index first = 0, Index last = 32,
                                std::string_view stops = "0:ffffff:0,1:ffffff:1") {
        Image<Voxel> voxels{device(), {4, 4, 32}};
        std::vector<Voxel> values(voxels.extent().count(), 0.0f);
        for (Index i = 16 * first; i < 16 * last; ++i) values[i] = value;
        queue().copy(values, voxels);
        Buffer<Rgba16f> pixels{device(), {side, side}};
        Marcher marcher{queue(), voxels.extent(), parse_transfer(stops), 24};
        marcher.render(queue(), voxels, medium, rays, pixels);
        return queue().download(pixels);
    }

    /// Every ray crosses `depth` of extinction along z, and more by its slant.
    static void expect_beer_lambert(const std::vector<Rgba16f>& pixels, float depth,
                                    float tolerance) {
        for (int i = 0; i < side * side; ++i) {
            const Vec2 slope = 0.5f * Index2{i % side, i / side, side, side}.centred();
            EXPECT_NEAR(1 - pixels[i].w, expf(-depth * length(Vec3{slope, 1})), tolerance)
                << "depth " << depth << ", pixel " << i;
        }
    }

    const Rays front{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0.5f, 0.5f}};
};
BATON_ON_EACH_BACKEND(VolumeMarch);

// Half floats round by up to 0.00025, and the table's 2048 entries err by as much again.
constexpr float rounding = 0.001f;

TEST_P(VolumeMarch, AUniformSlabFollowsBeerLambertAtAnyStep) {
    for (const float thickness : {0.1f, 0.5f, 1.0f})
        for (const float density : {0.0f, 0.7f, 6.0f})
            for (const float step : {0.004f, 0.3f}) {
                const Medium slab{{1, 1, thickness / 2}, density, 0, step};
                expect_beer_lambert(render(slab, front, 0.6f), 0.6f * density * thickness,
                                    rounding);
            }
}

TEST_P(VolumeMarch, SoDoesASlabInEmptySpace) {
    const Medium box{{1, 1, 0.5f}, 4, 0, 1.0f / 256};
    expect_beer_lambert(render(box, front, 1, 6, 14), 4 * 0.25f, rounding);
}

TEST_P(VolumeMarch, OnlyWhatLiesAheadOfTheEyeCounts) {
    const Medium box{{1, 1, 0.5f}, 2};
    Rays rays = front;
    rays.eye.z = -0.2f;
    expect_beer_lambert(render(box, rays, 1), 2 * 0.3f, rounding);
    rays.eye.z = -2;
    expect_beer_lambert(render(box, rays, 1), 0, 0);
}

TEST_P(VolumeMarch, TheTransferFunctionGivesColourAndOpacity) {
    const auto pixels = render({{1, 1, 0.5f}, 5}, front, 0.5f, 0, 32,
                               "0.2:0000ff:0,0.4:ff0000:0.3,0.6:ff0000:0.5,1:00ff00:1");
    expect_beer_lambert(pixels, 5 * 0.4f, rounding);
    EXPECT_GT(pixels[40].x, 20 * (pixels[40].y + pixels[40].z));
}

TEST(VolumeTransfer, ReadsBackWhatItWrites) {
    EXPECT_EQ(to_text(parse_transfer(" 0 : #FF8000 : 0.25, 1:000001:1,")),
              "0:ff8000:0.25,1:000001:1");
    for (const std::string& name : preset_names()) {
        const std::string text = to_text(parse_transfer(name));
        EXPECT_EQ(to_text(parse_transfer(text)), text);
    }
}

TEST(VolumeTransfer, IsLevelPastItsEndsAndMayJump) {
    const Transfer transfer = parse_transfer("0.2:000000:0.1,0.5:000000:0.4,0.5:ffffff:1");
    EXPECT_FLOAT_EQ(stop_at(transfer, 0).opacity, 0.1f);
    EXPECT_FLOAT_EQ(stop_at(transfer, 0.4f).opacity, 0.3f);
    EXPECT_FLOAT_EQ(stop_at(transfer, 0.5f).opacity, 1);
}

TEST(VolumeTransfer, NamesWhatIsWrong) {
    for (const char* stop : {"embers", "0:fff:1", "2:ffffff:1", "0:ffffff:nan", "0:gggggg:1"})
        EXPECT_ERROR(parse_transfer(stop), bad_usage, stop, "VALUE:RRGGBB:OPACITY");
    EXPECT_ERROR(parse_transfer("1:ffffff:1,0:ffffff:1"), bad_usage, "lower value");
    EXPECT_ERROR(parse_transfer("1:ffffff:1"), bad_usage, "2 to 64");
}

} // namespace
} // namespace baton::test
