// Arrays, and the textures and surfaces over them.
#include "probes.cuh"

#include <support/contexts_cuda.hpp>

#include <baton/compute.hpp>

#include <numeric>

namespace baton::test {
namespace {

using cuda::Array, cuda::DeviceMemory, cuda::MipmappedArray, cuda::TextureObject;
using enum cuda::ArrayKind;

constexpr std::array<TextureAddress, 3> everywhere(TextureAddress address) {
    return {address, address, address};
}

using Arrays = OnFake;

TEST_F(Arrays, RefuseShapesThatDoNotSuitTheirKind) {
    const auto make = [&](Extent extent, cuda::ArrayKind kind, int channels = 1) {
        return Array{context, {{Channel::float32, channels}, extent, kind}, "sky"};
    };
    EXPECT_ERROR(make({4, 0}, plane), bad_argument, "sky", "empty");
    EXPECT_ERROR(make({4, 4}, plane, 3), bad_argument, "1, 2 or 4 channels");
    EXPECT_ERROR(make({4, 2}, layered_line), bad_argument, "height of 1");
    EXPECT_ERROR(make({4, 4, 2}, plane), bad_argument, "depth", "4x4x2");
    EXPECT_ERROR(make({4, 3, 6}, cube), bad_argument, "square");
    EXPECT_ERROR(make({4, 4, 8}, layered_cube), bad_argument, "depth of 6");
    EXPECT_ERROR(MipmappedArray(context, {format_of<float>, {8, 8}}, 5), bad_argument, "1 to 4");
    EXPECT_EQ(fake->take_calls().size(), 0U);
}

TEST_F(Arrays, TexturesRefuseWhatTheDriverWouldIgnore) {
    const Array integers{context, {format_of<int>, {4, 4}}};
    DeviceMemory<float> rows{context, {5, 4}};
    EXPECT_ERROR(TextureObject(integers, {.address = everywhere(TextureAddress::wrap)}),
                 bad_argument, "normalised");
    EXPECT_ERROR(TextureObject(integers, {.filter = TextureFilter::linear}), bad_argument,
                 "floats");
    EXPECT_ERROR(TextureObject::linear(rows.part(1, 4)), bad_argument, "address", "512");
    EXPECT_ERROR(TextureObject::pitched(rows.view()), bad_argument, "pitch", "32");
    EXPECT_ERROR(TextureObject::linear(cuda::view(std::vector<float>(4))), bad_argument, "device");

    const TextureObject texture{integers, {.normalized = true}};
    EXPECT_EQ(fake->resource.res.array.hArray, integers.handle());
    EXPECT_EQ(fake->sampling.flags, CU_TRSF_READ_AS_INTEGER | CU_TRSF_NORMALIZED_COORDINATES);
}

using Mipmaps = OnEachDriver;
BATON_ON_EACH_DRIVER(Mipmaps);

TEST_P(Mipmaps, HalveAllButTheirLayers) {
    for (const auto& [kind, depth] : {std::pair{volume, 3}, {layered_plane, 12}}) {
        const MipmappedArray chain{context, {format_of<Rgba8>, {20, 3, 12}, kind}};
        EXPECT_EQ(chain.levels(), 5);
        EXPECT_EQ(chain.level(2).extent(), Extent(5, 1, depth));
        EXPECT_EQ(Array::borrow(context, chain.level(2).handle()).extent(), Extent(5, 1, depth));
        EXPECT_EQ(MipmappedArray::borrow(context, chain.handle(), 5).shape().kind, kind);
        EXPECT_ERROR(chain.level(5), out_of_range, "no level 5");
    }
}

class GpuTextures : public OnGpu {
protected:
    /// Its pixels count from 0.
    template <class Pixel = float> Array counting(const Extent& extent, cuda::ArrayKind kind) {
        Array array{context, {format_of<Pixel>, extent, kind}};
        std::vector<Pixel> values(extent.count());
        std::iota(values.begin(), values.end(), Pixel{0});
        cuda::copy(values, array.view<Pixel>());
        return array;
    }

    float sample(const TextureObject& texture, Lookup how, Vec4 at) {
        if (!queue_) queue_.emplace(Device{context});
        Buffer<float> value{queue_->device(), 1};
        queue_->launch(look_up, 1, texture.handle(), how, at, value);
        return queue_->download(value)[0];
    }

private:
    std::optional<Queue> queue_;
};

TEST_F(GpuTextures, HaveEveryAddressMode) {
    using enum TextureAddress;
    const Array array = counting({4, 4}, plane);
    // Pixel (5, 1) of a 4 x 4 image.
    for (const auto& [mode, expected] :
         {std::pair{wrap, 5}, {clamp, 7}, {mirror, 6}, {border, -1}}) {
        const TextureObject texture{
            array, {.address = everywhere(mode), .normalized = true, .border = {-1, 0, 0, 0}}};
        EXPECT_EQ(sample(texture, Lookup::plane, {5.5f / 4, 1.5f / 4, 0, 0}), expected);
    }
}

TEST_F(GpuTextures, FilterAndScale) {
    const Array floats = counting({4, 4}, plane), bytes = counting<Uint8>({4, 4}, plane);
    const Vec4 at{1.75f, 2.5f, 0, 0};
    EXPECT_EQ(sample(TextureObject{floats}, Lookup::plane, at), 9);
    EXPECT_EQ(sample(TextureObject{floats, {.filter = TextureFilter::linear}}, Lookup::plane, at),
              9.25f);
    EXPECT_EQ(sample(TextureObject{bytes}, Lookup::integers, at), 9);
    EXPECT_FLOAT_EQ(sample(TextureObject{bytes, {.read = cuda::Read::scaled}}, Lookup::plane, at),
                    9 / 255.f);
    EXPECT_FLOAT_EQ(sample(TextureObject{context, bytes.handle()}, Lookup::plane, at), 9 / 255.f);
}

TEST_F(GpuTextures, ReadEveryKindOfArray) {
    const auto read = [&](const Extent& extent, cuda::ArrayKind kind, Lookup how, Vec4 at) {
        return sample(TextureObject{counting(extent, kind)}, how, at);
    };
    const Vec4 at{1.5f, 2.5f, 3.5f, 2};
    EXPECT_EQ(read(4, line, Lookup::line, at), 1);
    EXPECT_EQ(read({4, 4, 4}, volume, Lookup::volume, at), 57);
    EXPECT_EQ(read({4, 1, 3}, layered_line, Lookup::layered_line, at), 9);
    EXPECT_EQ(read({4, 4, 3}, layered_plane, Lookup::layered_plane, at), 41);
    // The middle of face 3, which is -Y.
    EXPECT_EQ(read({3, 3, 6}, cube, Lookup::cube, {0, -1, 0, 0}), 3 * 9 + 4);
    EXPECT_EQ(read({3, 3, 12}, layered_cube, Lookup::layered_cube, {0, -1, 0, 1}), 9 * 9 + 4);
}

TEST_F(GpuTextures, BlendMipmapLevels) {
    const MipmappedArray chain{context, {format_of<float>, {8, 8}}};
    for (int i = 0; i < chain.levels(); ++i)
        cuda::fill(chain.level(i).view<float>(), float(10 * i));
    const TextureObject blended{chain, {.level_filter = TextureFilter::linear}};
    EXPECT_EQ(sample(TextureObject{chain}, Lookup::level, {0.5f, 0.5f, 0, 3}), 30);
    EXPECT_NEAR(sample(blended, Lookup::level, {0.5f, 0.5f, 0, 1.5f}), 15, 0.1); // 8-bit weights
}

TEST_F(GpuTextures, ReadLinearAndPitchedMemory) {
    DeviceMemory<float> row{context, 20}, rows{context, {5, 4}, {.pitched = true}};
    cuda::copy(counting(20, line).view<float>(), row);
    cuda::copy(row, rows);
    EXPECT_EQ(sample(TextureObject::linear(row.view()), Lookup::fetch, {17, 0, 0, 0}), 17);
    const auto smooth = TextureObject::pitched(rows.view(), {.filter = TextureFilter::linear});
    EXPECT_EQ(
        sample(TextureObject::borrow(context, smooth.handle()), Lookup::plane, {2.5f, 2, 0, 0}),
        9.5f);
}

TEST_F(GpuTextures, SurfacesWriteArrays) {
    const Array array{context, format_of<float>, {5, 4, 3}, 3};
    const cuda::SurfaceObject surface{array};
    Queue queue{Device{context}};
    queue.launch(paint_numbers, array.extent(), Surface3<float>{surface.handle(), {5, 4, 3}});
    std::vector<float> found(60);
    cuda::copy(array.view<float>(), found);
    for (int i = 0; i < 60; ++i) ASSERT_EQ(found[i], i);
}

} // namespace
} // namespace baton::test
