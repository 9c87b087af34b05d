// A mapping in the caller's own stream orders that stream's work against GL.
#include <framework/interop/kernels.cuh>
#include <support/sharing.hpp>

#include <baton/cuda/stream.hpp>
#include <baton/gl/buffer.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

using CallersStream = OnEachRoute;
INSTANTIATE_TEST_SUITE_P(, CallersStream,
                         testing::Values(Way{Backend::cuda, Route::copy},
                                         Way{Backend::cuda, Route::map},
                                         Way{Backend::cuda, Route::exported}),
                         [](const auto& run) { return run.param.name(); });

TEST_P(CallersStream, IsTheOneThatTheQueueUses) {
    const Interop& interop = *interop_;
    const Device& device = interop.device();
    Queue queue{device, cuda::Stream::borrow(device.cuda(), CU_STREAM_PER_THREAD)};
    EXPECT_EQ(queue.cuda().handle(), CU_STREAM_PER_THREAD);
}

TEST_P(CallersStream, ASlowKernelNeverTears) {
    constexpr Index count = 2048, frames = 6;
    const Device& device = interop().device();
    const cuda::Stream own{device.cuda()};
    for (CUstream handle : {own.handle(), CUstream{}, CU_STREAM_LEGACY, CU_STREAM_PER_THREAD}) {
        Queue callers{device, cuda::Stream::borrow(device.cuda(), handle)};
        SharedBuffer<Uint32> words{interop(), count, {.access = Access::write}};
        const gl::Buffer seen{context(), 4 * count * frames, gl::Buffer::Home::gpu};
        std::vector<Uint32> due;
        for (Uint32 frame = 1; frame <= frames; ++frame) {
            // Some milliseconds: longer than the GPU lets one context run before the other.
            with_mapped(callers, write(words),
                        [&](auto& out) { callers.launch(stamp, count, out, frame, 150); });
            glCopyNamedBufferSubData(words.id(), seen.id(), 0, GLintptr(4 * due.size()), 4 * count);
            glFlush();
            due.insert(due.end(), count, frame - Uint32(words.lag()));
        }
        std::vector<Uint32> history(due.size());
        glGetNamedBufferSubData(seen.id(), 0, GLsizeiptr(seen.bytes()), history.data());
        EXPECT_TRUE(history == due) << "stream " << handle;
    }
}

} // namespace
} // namespace baton::test
