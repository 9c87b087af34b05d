#include <support/sharing.hpp>

#include <postprocess/round_trip.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using namespace postprocess;

using Pixels = std::vector<Uint32>;

template <class Pixel> std::vector<Pixel> held_by_gl(const gl::Texture& texture, int face = 0) {
    std::vector<Pixel> pixels(texture.shape().extent.count());
    texture.download({.layer = face}, pixels.data());
    return pixels;
}

/// What GL drew, at the depth of a screen.
Pixels as_drawn(const RoundTrip& trip) {
    Pixels pixels;
    for (const Rgba16f& pixel : held_by_gl<Rgba16f>(trip.target().colour()))
        pixels.push_back(bits_as<Uint32>(Rgba8(Vec4{Vec4(pixel).xyz(), 1})));
    return pixels;
}

using PostprocessTrip = OnEachRoute;
BATON_ON_EACH_ROUTE(PostprocessTrip);

TEST_P(PostprocessTrip, AnEmptyChainReturnsThisFrameExactly) {
    Painter painter{interop()};
    Scene scene{interop(), queue(), {.seed = 1}};
    FilterChain none{queue().device()};
    for (const IVec2 size : {IVec2{160, 90}, IVec2{37, 53}}) {
        RoundTrip trip{interop(), size};
        Pixels last;
        for (int frame = 1; frame <= 4; ++frame) {
            trip.draw(painter, scene, {.distance = 7, .pitch = 0.2f});
            // Nothing is read before the picture, as that would wait for GL on the kernels' behalf.
            trip.process(queue(), {}, none, scene, float(frame));
            const Pixels shown = pixels_of(trip.picture().texture());
            EXPECT_TRUE(shown == as_drawn(trip)) << "frame " << frame;
            EXPECT_FALSE(shown == last) << "frame " << frame;
            last = shown;
        }
    }
}

TEST_P(PostprocessTrip, FiltersSeeThePictureUpright) {
    constexpr int side = 48;
    Painter painter{interop()};
    Scene scene{interop(), queue(), {.seed = 1}};
    FilterChain from_above{queue().device(), {parse_filter("convolve:matrix=0,1,0,0,0,0,0,0,0")}};
    RoundTrip trip{interop(), {side, side}};
    trip.draw(painter, scene, {.distance = 7, .pitch = 0.2f});
    trip.process(queue(), {}, from_above, scene, 0);
    const Pixels shown = pixels_of(trip.picture().texture()), drawn = as_drawn(trip);
    EXPECT_TRUE(std::equal(drawn.begin() + side, drawn.end(), shown.begin()));
}

TEST_P(PostprocessTrip, ThePointerFindsTheDistanceOfWhatItIsOn) {
    Painter painter{interop()};
    Scene scene{interop(), queue(), {.seed = 1}};
    FilterChain none{queue().device()};
    RoundTrip trip{interop(), {65, 65}};
    trip.draw(painter, scene, {.target = {0, 1.08f, 0}, .distance = 6, .pitch = 0.25f});
    trip.process(queue(), {}, none, scene, 0);
    // The centre ball's radius is 0.9, and half floats have steps of 1/256 here.
    EXPECT_NEAR(trip.optics().distance_at(queue(), {0.5f, 0.5f}), 5.1, 0.01);
    EXPECT_EQ(trip.optics().distance_at(queue(), {0.5f, 7}), 100); // The sky.
}

TEST_P(PostprocessTrip, TheFacesOfTheSkyMeet) {
    const Scene scene{interop(), queue(), {.seed = 1}};
    const Index side = scene.sky().extent().width;
    const auto face = [&](int layer) { return held_by_gl<Rgba16f>(scene.sky().texture(), layer); };
    const auto expect_same = [](Rgba16f a, Rgba16f b) {
        EXPECT_GT(float(a.z), 0);
        EXPECT_LT(length(Vec4(a) - Vec4(b)), 0.005f);
    };
    // Round the horizon, each face's right edge is the left edge of the next.
    for (const auto& [first, second] : {std::pair{4, 0}, {0, 5}, {5, 1}, {1, 4}}) {
        const auto left = face(first), right = face(second);
        for (Index row = 0; row < side / 2; ++row)
            expect_same(left[row * side + side - 1], right[row * side]);
    }
    const auto top = face(2), front = face(4);
    for (Index x = 0; x < side; ++x) expect_same(top[(side - 1) * side + x], front[x]);
}

} // namespace
} // namespace baton::test
