#include "functions.cuh"

#include <support/backends.hpp>

namespace baton::test {
namespace {

using KernelFunctions = OnEachBackend;
BATON_ON_EACH_BACKEND(KernelFunctions);

TEST_P(KernelFunctions, ThoseOfGlslFollowItsDefinitions) {
    Buffer<shading::Check> checks{device(), shading::check_count};
    queue().launch(shading::call_glsl, 1, {-1.5f, 0, 2}, checks);
    int row = 0;
    for (const auto& [found, expected] : queue().download(checks)) {
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(found[i], expected[i], 1e-4) << "row " << row;
        ++row;
    }
}

TEST_P(KernelFunctions, AConstantTableIsTheSameForKernelsAndTheHost) {
    static_assert(shading::palette[1].y == 0.5f);
    Buffer<Vec3> colors{device(), 4};
    queue().launch(shading::read_palette, colors.size(), colors);
    EXPECT_EQ(queue().download(colors),
              (std::vector<Vec3>{{0, 0, 1}, {1, 0.5f, 0.5f}, {1, 1, 1.5f}, {0, 0, 1}}));
    EXPECT_EQ(shading::palette_entry(4), Vec3(1, 0.5f, 0));
}

} // namespace
} // namespace baton::test
