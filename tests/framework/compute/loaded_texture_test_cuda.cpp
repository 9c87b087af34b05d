#include <framework/cuda/modules/fixture.hpp>

namespace baton::test {
namespace {

using LoadedTextures = WithCompiledCode;

TEST_F(LoadedTextures, TakeImagesAsBuiltKernelsDo) {
    const cuda::Module module = load(R"(#include <baton/kernel.hpp>
using namespace baton;
BATON_KERNEL(edge, Index, Texture<float> from, float* to) { *to = from.sample({0, 0.5f}); })");
    const cuda::Function edge = module.function("edge");
    Image<float> image{device(), {2, 1}};
    queue().copy(std::vector{2.0f, 8.0f}, image);
    auto value = zeros<float>(1);
    queue().launch(edge, 1, image, value);
    EXPECT_EQ(queue().download(value)[0], 2);
    queue().launch(edge, 1, filtered(image, {.address = TextureAddress::wrap}), value);
    EXPECT_EQ(queue().download(value)[0], 5);
    const Image<Rgba8> other{device(), {2, 1}};
    EXPECT_ERROR(queue().launch(edge, 1, filtered(other), value), bad_argument, "argument 1",
                 "filtered image");
}

} // namespace
} // namespace baton::test
