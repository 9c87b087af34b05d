// Memory and streams that the program made with CUDA's own calls.
#include "grids.cuh"

#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/cuda.hpp>

namespace baton::test {
namespace {

using OwnMemory = OnEachRoute;
INSTANTIATE_TEST_SUITE_P(, OwnMemory,
                         testing::Values(Way{Backend::cuda, Route::copy},
                                         Way{Backend::cuda, Route::map}),
                         [](const auto& run) { return run.param.name(); });

TEST_P(OwnMemory, IsDrawnAfterTheWorkInItsStream) {
    const Device& device = interop().device();
    const cuda::Stream own{device.cuda()};
    const cuda::Memory memory{device.cuda(), 1024};
    auto* const pointer = reinterpret_cast<double*>(memory.data());
    const Index width = 2, height = 2, pitch_bytes = 512;
    const gl::Framebuffer target{context(), {2, 2}};
    const gl::DrawTarget bound = target.bind();
    Painter painter{interop()};
    for (CUstream stream : {own.handle(), CU_STREAM_LEGACY, CU_STREAM_PER_THREAD}) {
        Queue queue{device, cuda::Stream::borrow(device.cuda(), stream)};
        const Span2<double> cells{pointer, {2, 2}, pitch_bytes / sizeof(double)};
        queue.launch(number_columns_slowly, {2, 2}, cells, 0);
        painter.draw_field(queue, {pointer, {width, height}, pitch_bytes});
        queue.launch(number_columns_slowly, {2, 2}, cells, 500000);
        painter.draw_field(queue, cells, {.colours = ColourMap::grey});
        EXPECT_EQ(pixels_of(target.colour()),
                  (std::vector<Uint32>{0xff000000, 0xffffffff, 0xff000000, 0xffffffff}));
    }
}

TEST_P(OwnMemory, ABadPointerNeverReachesAKernel) {
    Painter painter{interop()};
    const std::vector<float> on_host(16);
    const cuda::Memory memory{interop().device().cuda(), 1024};
    const auto* const pointer = reinterpret_cast<const float*>(memory.data());
    EXPECT_ERROR(painter.draw_field(queue(), {on_host.data(), {4, 4}}), bad_argument,
                 "host memory");
    EXPECT_ERROR(painter.draw_field(queue(), {pointer, {16, 17}}), out_of_range, "1088", "1024");
    EXPECT_ERROR(painter.draw_points(queue(), {pointer + 1, 64, 4, 20}, {}), out_of_range, "1020");
    const Buffer<float> elsewhere{Device{{.backend = Backend::cpu}}, {4, 4}};
    EXPECT_ERROR(painter.draw_field(queue(), elsewhere), wrong_device, "CPU");
}

} // namespace
} // namespace baton::test
