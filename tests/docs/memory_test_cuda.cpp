// The snippets of docs/reference/memory.md, and what the page says about them.
#include <support/contexts_cuda.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using MemoryDocs = OnEachDriver;
BATON_ON_EACH_DRIVER(MemoryDocs);

TEST_P(MemoryDocs, SnippetsDoWhatThePageSays) {
    const cuda::Stream stream{context};
    // clang-format off
    std::vector<float> heights(640 * 480, 1);
    cuda::DeviceMemory<float> map{context, {640, 480}, {.label = "map", .pitched = true}};
    cuda::Array sky{context, {format_of<float>, {64, 64, 6}, cuda::ArrayKind::cube}, "sky"};

    cuda::copy(heights, map);
    cuda::fill(sky.view<float>(), 0.5f, stream);
    cuda::copy(sky.view<float>().slice(2), map.part({100, 200}, {64, 64}), stream);
    cuda::copy(map, heights);

    const cuda::MipmappedArray ground{context, {format_of<Rgba8>, {256, 256}}};
    for (int level = 0; level < ground.levels(); ++level)
        cuda::fill(ground.level(level).view<Rgba8>(), {0.0f, 1.0f, 0.0f, 1.0f});
    const cuda::TextureObject texture{ground, {.filter = TextureFilter::linear}};

    const cuda::MemoryPool pool{context};
    for (int frame = 0; frame < 10; ++frame) {
        cuda::DeviceMemory<Vec4> scratch{pool, 1000, stream};
        cuda::fill(scratch, {0, 0, 0, 1}, stream);
    }
    // clang-format on
    EXPECT_EQ(std::ranges::count(heights, 0.5f), 64 * 64);
    EXPECT_EQ(heights[200 * 640 + 100], 0.5f);
    EXPECT_EQ(ground.levels(), 9);
    std::vector<Rgba8> smallest(1);
    cuda::copy(ground.level(8).view<Rgba8>(), smallest);
    EXPECT_EQ(Vec4(smallest[0]), Vec4(0, 1, 0, 1));
}

} // namespace
} // namespace baton::test
