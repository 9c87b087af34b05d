// The snippets of docs/guide/porting.md.
#include "escape_time.hpp"

#include <support/files.hpp>
#include <support/sharing.hpp>

#include <baton/app.hpp>
#include <baton/cuda/context.hpp>
#include <baton/io/picture.hpp>

namespace baton::test {
namespace {

FrameFunction set_up_mandelbrot(Setup& setup) {
    constexpr int width = 800, height = 600;
    const int& iterations = setup.parameter("iterations", 512, {1, 100'000});
    Buffer<uchar4> pixels{setup.device(), {width, height}};
    auto image = setup.shared_image<uchar4>({width, height}, {.access = Access::write});
    setup.look.develop = false; // The pixels are display values, not linear light.

    return
        [&iterations, pixels = std::move(pixels), image = std::move(image)](Frame& frame) mutable {
            const cuda::Context::Scope current{frame.queue().device().cuda()};
            frame.compute(write(image), [&](auto& out) {
                render_mandelbrot(pixels.data(), width, height, iterations);
                frame.queue().copy(pixels, out);
            });
            frame.draw_image(image);
        };
}

TEST(Manual, APortedSample) {
    if (!open_or_skip(Backend::cuda)) return;
    const Scratch scratch;
    const Sample sample{"mandelbrot", "", set_up_mandelbrot};
    run_gallery({&sample, 1}, 0, "mandelbrot",
                {"--headless", "--frames", "2", "--size", "300x200", "--iterations", "255",
                 "--screenshot", scratch / "shot.png"});
    const Picture shot = read_picture(scratch / "shot.png");
    // The origin is in the set, and the corner leaves it at once.
    EXPECT_NEAR(shot.pixels.at(100 * 300 + 200).y.bits, 63, 2);
    EXPECT_LT(shot.pixels.at(0).x.bits, 3);
}

using PortedKernel = OnEachRoute;
BATON_ON_EACH_CUDA_ROUTE(PortedKernel);

TEST_P(PortedKernel, NeverTearsHoweverSlow) {
    constexpr int side = 256;
    const cuda::Context::Scope current{interop().device().cuda()};
    Buffer<uchar4> pixels{interop().device(), {side, side}};
    SharedImage<uchar4> image{interop(), {side, side}, {.access = Access::write}};
    // The points of the set take milliseconds, and get another colour in each frame.
    for (int iterations = 400'001; iterations <= 400'004; ++iterations) {
        with_mapped(queue(), write(image), [&](auto& out) {
            render_mandelbrot(pixels.data(), side, side, iterations);
            queue().copy(pixels, out);
        });
        interop().drain();
        const std::vector<Uint32> shown = pixels_of(image.texture());
        EXPECT_EQ(int(shown[side * side / 2 + 2 * side / 3] & 0xff), iterations % 256);
        interop().device().cuda().synchronize();
        const std::vector<uchar4> whole = queue().download(pixels);
        EXPECT_TRUE(std::ranges::equal(shown, whole, {}, {}, bits_as<Uint32, uchar4>));
    }
}

} // namespace
} // namespace baton::test
