#include "textures.cuh"

#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <algorithm>

namespace baton::test {
namespace {

constexpr auto clamped = TextureAddress::clamp, wrap = TextureAddress::wrap,
               mirror = TextureAddress::mirror, border = TextureAddress::border;
using enum TextureFilter;

template <class Pixel>
Image<Pixel> image_of(Queue& queue, const Extent& extent, const std::vector<Pixel>& pixels) {
    Image<Pixel> image{queue.device(), extent};
    queue.copy(pixels, image);
    return image;
}

class Textures : public OnEachBackend {
protected:
    /// Row 0 holds 1, 2, 4 and 8, and row 1 ten times those.
    std::vector<float> sampled(Sampling sampling, const std::vector<Vec2>& pixels) {
        const auto image = image_of<float>(queue(), {4, 2}, {1, 2, 4, 8, 10, 20, 40, 80});
        Buffer<float> values{device(), pixels.size()};
        queue().launch(sample_plane, values.size(), filtered(image, sampling),
                       Buffer<Vec2>{queue(), pixels}, values);
        return queue().download(values);
    }
};
BATON_ON_EACH_BACKEND(Textures);

using Floats = std::vector<float>;

TEST_P(Textures, BlendOrPickTheNearest) {
    const std::vector<Vec2> places{{0.5f, 0.5f}, {1.75f, 0.5f}, {3.25f, 1.25f}};
    EXPECT_EQ(sampled({nearest}, places), (Floats{1, 2, 80}));
    EXPECT_EQ(sampled({linear}, places), (Floats{1, 2.5f, 54.25f}));
}

TEST_P(Textures, EachAddressModeGoesOnPastTheEdges) {
    const std::vector<Vec2> places{{-1.5f, 0.5f}, {4.5f, 0.5f}, {1.5f, 2.5f}, {4002.5f, 0.5f}};
    for (const TextureFilter filter : {nearest, linear}) {
        EXPECT_EQ(sampled({filter, clamped}, places), (Floats{1, 8, 20, 8}));
        EXPECT_EQ(sampled({filter, wrap}, places), (Floats{4, 1, 2, 4}));
        EXPECT_EQ(sampled({filter, mirror}, places), (Floats{2, 8, 20, 4}));
        EXPECT_EQ(sampled({filter, border}, places), (Floats{0, 0, 0, 0}));
    }
}

TEST_P(Textures, BlendAcrossTheEdges) {
    const std::vector<Vec2> edges{{0, 0.5f}, {4, 0.5f}};
    EXPECT_EQ(sampled({.address = clamped}, edges), (Floats{1, 8}));
    EXPECT_EQ(sampled({.address = wrap}, edges), (Floats{4.5f, 4.5f}));
    EXPECT_EQ(sampled({.address = mirror}, edges), (Floats{1, 8}));
    EXPECT_EQ(sampled({.address = border}, edges), (Floats{0.5f, 4}));
}

TEST_P(Textures, WildPlacesStayWithinTheImage) {
    for (const TextureAddress address : {clamped, wrap, mirror, border})
        for (const float value : sampled({linear, address}, {{NAN, 1e30f}, {-INFINITY, -1e-30f}}))
            EXPECT_TRUE(value >= 0 && value <= 80) << value;
}

TEST_P(Textures, VolumesBlendAlongEachAxis) {
    std::vector<Vec<Half, 2>> corners(8);
    for (int i = 0; i < 8; ++i) corners[i] = {float(i), float(-2 * i)};
    const auto volume = image_of(queue(), {2, 2, 2}, corners);
    const Buffer<Vec3> places{
        queue(), std::vector<Vec3>{{0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}, {0.5f, 0.5f, 0.625f}}};
    Buffer<Vec2> values{device(), 4};
    queue().launch(sample_volume, 4, volume, places, values);
    EXPECT_EQ(queue().download(values),
              (std::vector<Vec2>{{0.5f, -1}, {1, -2}, {2, -4}, {4.5f, -9}}));
}

TEST_P(Textures, WholeNumbersArriveAsStoredAndAreNeverBlended) {
    const auto small = image_of<Int8>(queue(), {2, 1}, {-100, 7});
    const auto large = image_of<Vec<Uint32, 2>>(queue(), {2, 1}, {{4000000001, 1}, {2, 3}});
    Buffer<DVec3> values{device(), {2, 1}};
    queue().launch(sample_whole, {2, 1}, small, large, values);
    EXPECT_EQ(queue().download(values), (std::vector<DVec3>{{4000000001, 1, -100}, {2, 3, 7}}));
    EXPECT_ERROR(queue().launch(sample_whole, {2, 1}, filtered(small), large, values), bad_argument,
                 "nearest");
}

TEST_P(Textures, AVolumeIsNoPlane) {
    const Image<Rgba8> volume{device(), {2, 2, 2}};
    Image<Rgba8> to{device(), {2, 2}};
    EXPECT_ERROR(queue().launch(enlarge, {2, 2}, volume, to), size_mismatch, "3D");
}

using SharedTextures = OnEachRoute;
BATON_ON_EACH_ROUTE(SharedTextures);

TEST_P(SharedTextures, FollowTheImageThroughResizes) {
    SharedImage<Rgba8> small{interop(), {1, 1}}, large{interop(), {4, 1}};
    for (const Index width : {2, 64, 2}) {
        small.resize({width, 1});
        std::vector<Rgba8> halves(width, Rgba8{0, 0, 0, 1});
        std::fill_n(halves.begin(), width / 2, Rgba8{1, 0, 0, 1});
        with_mapped(queue(), write(small), [&](auto& to) { queue().copy(halves, to); });
        Queue& queue = this->queue();
        with_mapped(queue, read(small), write(large), [&](auto& from, auto& to) {
            queue.launch(enlarge, to.extent(), filtered(from, {.address = TextureAddress::wrap}),
                         to);
        });
        const Uint32 high = width == 2 ? 0xff0000bf : 0xff0000ff;
        const Uint32 low = width == 2 ? 0xff000040 : 0xff000000;
        EXPECT_EQ(pixels_of(large.texture()), (std::vector<Uint32>{high, high, low, low}));
    }
}

} // namespace
} // namespace baton::test
