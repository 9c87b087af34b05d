// A mapping orders its queue's work, and that of stream 0, against GL.
#include "default_stream.hpp"

#include <support/errors.hpp>

#include <baton/gl/buffer.hpp>

#include <glad/gl.h>

#include <thread>

namespace baton::test {
namespace {

using CallersStream = OnEachRoute;
BATON_ON_EACH_CUDA_ROUTE(CallersStream);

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

using StreamZero = OnEachRoute;
BATON_ON_EACH_CUDA_ROUTE(StreamZero);

TEST_P(StreamZero, IsOrderedWithTheQueue) {
    expect_ordered_with(CU_STREAM_LEGACY, interop(), queue());
}

TEST_P(StreamZero, IsOrderedWithABorrowedBlockingStream) {
    const auto own = cuda::Stream::blocking(interop().device().cuda());
    Queue borrowing{interop().device(), own};
    expect_ordered_with(CU_STREAM_LEGACY, interop(), borrowing);
}

TEST(StreamZeroOnGpu, ServesAnotherThreadWhileAReplayRecords) {
    const std::optional<Device> device = open_or_skip(Backend::cuda);
    if (!device) return;
    Queue queue{*device}, legacy{*device, cuda::Stream::borrow(device->cuda(), CU_STREAM_LEGACY)};
    Buffer<Uint32> ours{*device, 1}, theirs{*device, 1};
    const auto work = [](Queue& q, Buffer<Uint32>& words, Queue* other, Buffer<Uint32>* others) {
        q.launch(stamp, 1, words, 7, 0);
        std::jthread{[=] { EXPECT_NO_THROW(other->zero(*others)); }}.join();
    };
    Replay replay;
    replay(queue, work, ours, &legacy, &theirs);
    queue.zero(ours);
    replay(queue, work, ours, &legacy, &theirs);
    EXPECT_TRUE(replay.replayed());
    EXPECT_EQ(queue.download(ours)[0], 7U);
}

using StreamZeroCalls = WithStreamLog;

TEST_F(StreamZeroCalls, AQueuesStreamIsBlockingSoAMappingNeedsNoEvents) {
    SharedBuffer<int> words{*interop_, 4};
    take_log();
    with_mapped(*queue_, write(words), [&](auto& out) { queue_->zero(out); });
    EXPECT_EQ(take_log(), (Log{"map in queue", "zero in queue", "unmap in queue"}));
    EXPECT_EQ(stream_flags.at(queue_->cuda().handle()), CU_STREAM_DEFAULT);
    const cuda::Stream plain{interop_->device().cuda()};
    EXPECT_EQ(stream_flags.at(plain.handle()), CU_STREAM_NON_BLOCKING);
}

TEST_F(StreamZeroCalls, AReplayCapturesTheQueuesStreamOnlyOnceTheProgramHasIt) {
    Buffer<int> words{interop_->device(), 4};
    const auto record = [&] {
        Replay replay;
        const auto work = [](Queue& q, auto& buffer) { q.zero(buffer); };
        replay(*queue_, work, words);
        // The stand-in driver has no graphs.
        EXPECT_ERROR(replay(*queue_, work, words), driver_failed, "capture");
        return take_log();
    };
    take_log();
    EXPECT_EQ(record(), (Log{"zero in queue", "non-blocking capture elsewhere"}));
    queue_->cuda();
    EXPECT_EQ(record(), (Log{"zero in queue", "capture in queue"}));
}

} // namespace
} // namespace baton::test
