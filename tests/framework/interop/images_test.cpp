// Every target, layer, level and format, one direction at a time.
#include <framework/interop/kernels.cuh>
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

using gl::Part;
using gl::Target;
using Bytes = std::vector<Uint8>;

/// Moves one part through a kernel: into `bytes` for `Access::read`, else out of them.
using Mover = std::function<void(Access, Part, Bytes& bytes)>;

/// Different in each byte's place and each part, and a finite, normal number in any format.
Bytes pattern(const gl::TextureShape& shape, Part part, Uint64 seed) {
    Bytes bytes(shape.part_bytes(part.level));
    Random random{seed, Uint64(16 * part.layer + part.level)};
    for (Uint8& byte : bytes) byte = Uint8(4 + random.bits() % 116);
    return bytes;
}

void check_parts(const Interop& interop, const AnySharedImage& image, const Mover& move) {
    const gl::TextureShape& shape = image.shape();
    SCOPED_TRACE(gl::to_string(shape.format) + ", target " + std::to_string(int(shape.target)));
    ASSERT_EQ(image.route(), interop.route());
    std::vector<Part> parts;
    for (int level = 0; level < shape.levels; ++level)
        for (int layer = 0; layer < shape.layers(); ++layer) parts.push_back({layer, level});

    for (const Part part : parts) image.texture().upload(part, pattern(shape, part, 1).data());
    for (const Part part : parts) {
        Bytes seen = pattern(shape, part, 3), sent = pattern(shape, part, 2);
        if (image.route() != Route::exported) {
            move(Access::read, part, seen);
            ASSERT_TRUE(seen ==
                        pattern(shape, part, 1)); // Writes to earlier parts have left it alone.
        }
        move(Access::write, part, sent);
    }
    interop.drain();
    for (const Part part : parts) {
        Bytes seen = pattern(shape, part, 3);
        image.texture().download(part, seen.data());
        ASSERT_TRUE(seen == pattern(shape, part, 2));
    }
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

class SharedImages : public OnEachRoute {
protected:
    template <class Pixel, class Flat, class Solid>
    void check(const Flat& flat, const Solid& solid) {
        for (const gl::TextureShape& shape : shapes) {
            SharedImage<Pixel> image{
                interop(),
                shape.extent,
                {.target = shape.target, .levels = shape.levels, .access = widest_access()}};
            const auto copy = [&](const auto& from, auto& to) {
                if (shape.target == Target::texture_3d)
                    queue().launch(solid, to.extent(), from, to);
                else
                    queue().launch(flat, to.extent(), from, to);
            };
            check_parts(interop(), image, [&](Access access, Part part, Bytes& bytes) {
                Image<Pixel> own{interop().device(), shape.part_extent(part.level)};
                const std::span pixels{reinterpret_cast<Pixel*>(bytes.data()),
                                       own.extent().count()};
                if (access == Access::read) {
                    with_mapped(queue(), read(image, part), [&](auto& in) { copy(in, own); });
                    queue().copy(own, pixels);
                } else {
                    queue().copy(pixels, own);
                    with_mapped(queue(), write(image, part), [&](auto& out) { copy(own, out); });
                }
            });
        }
    }

    std::vector<gl::TextureShape> shapes{
        {{}, {13, 5}, Target::texture_2d, 3}, {{}, {13, 5}, Target::rectangle},
        {{}, {13, 5}, Target::renderbuffer},  {{}, {13, 5, 6}, Target::texture_3d, 2},
        {{}, {13, 5, 3}, Target::array, 2},   {{}, {6, 6}, Target::cube, 2}};
};
BATON_ON_EACH_WRITING_ROUTE(SharedImages);

TEST_P(SharedImages, EveryFormatTargetLayerAndLevelArrivesExactly){
#define BATON_TEST_CHECK(name, Channel, count) check<name>(copy_2d_##name, copy_3d_##name);
    BATON_TEST_FORMATS(BATON_TEST_CHECK)}

TEST_P(SharedImages, ALargeImageArrivesExactly) {
    // Its rows do not divide evenly into bands.
    shapes = {{{}, {1021, 811}, Target::texture_2d, 2}};
    check<Uint32x4>(copy_2d_Uint32x4, copy_3d_Uint32x4);
}

TEST_P(SharedImages, OneMappingReachesEveryPart) {
    SharedImage<Uint32> cube{
        interop(), {2, 2}, {.target = Target::cube, .levels = 2, .access = Access::write}};
    with_mapped(queue(), write(cube), [&](auto& out) {
        for (int i = 0; i < 12; ++i) {
            const auto part = out[Part{i % 6, i / 6}];
            queue().launch(stamp_image, part.extent(), part, 100 + i);
        }
    });
    for (int i = 0; i < 12; ++i) {
        std::array<Uint32, 4> pixels{};
        cube.texture().download({i % 6, i / 6}, pixels.data());
        EXPECT_EQ(pixels[0], 100 + i);
    }
}

TEST_P(SharedImages, EveryTargetIsZeroAfterAResize) {
    for (const gl::TextureShape& shape : shapes) {
        SharedImage<Uint32> image{
            interop(), shape.extent, {.target = shape.target, .access = widest_access()}};
        // Memory that was just freed is the likeliest to come back.
        image.texture().upload({}, pattern(image.shape(), {}, 1).data());
        image.resize({1, 1});
        image.resize(shape.extent);
        Bytes seen = pattern(image.shape(), {}, 2);
        image.texture().download({}, seen.data());
        EXPECT_TRUE(seen == Bytes(seen.size())) << int(shape.target);
    }
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(SharedImages, AResizeKeepsTheLevelsThatFit) {
    SharedImage<float> image{interop(), {16, 4}, {.levels = 5, .access = widest_access()}};
    for (const auto& [width, levels] : {std::pair<Index, int>{7, 3}, {1, 1}, {8, 4}, {64, 5}}) {
        image.resize({width, 1});
        EXPECT_EQ(image.shape().levels, levels);
    }
    EXPECT_ERROR(image.resize({0, 1}), bad_argument, "needs a pixel");
}

TEST_P(SharedImages, ImpossibleShapesAndPartsAreNamed) {
    using Grey = SharedImage<float>;
    EXPECT_ERROR(Grey(interop(), {4, 2}, {.target = Target::cube}), bad_argument, "square");
    EXPECT_ERROR(Grey(interop(), {4, 2}, {.levels = 4}), bad_argument, "1 to 3 levels");
    EXPECT_ERROR(Grey(interop(), {1 << 20, 1}), unsupported, "longest side");
    Grey image{interop(), {4, 2}, {.levels = 2}};
    EXPECT_ERROR(const Mapping absent(queue(), write(image, Part{1, 0})), out_of_range, "layer 1");
    with_mapped(queue(), write(image, Part{0, 1}), [](auto& out) {
        EXPECT_EQ(out.extent(), (Extent{2, 1}));
        EXPECT_ERROR(out[Part{}].extent(), out_of_range, "not mapped");
    });
}

} // namespace
} // namespace baton::test
