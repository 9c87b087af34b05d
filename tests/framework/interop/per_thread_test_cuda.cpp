// The build defines CUDA_API_PER_THREAD_DEFAULT_STREAM for this file, as nvcc does for
// `--default-stream per-thread`.
#include "default_stream.hpp"

namespace baton::test {
namespace {

using PerThreadStreamCalls = WithStreamLog;

TEST_F(PerThreadStreamCalls, EventsJoinItToTheQueueOnlyWithinAMapping) {
    SharedBuffer<int> words{*interop_, 4};
    Buffer<int> other{interop_->device(), 4};
    take_log();
    with_mapped(*queue_, write(words), [&](auto& out) {
        EXPECT_EQ(take_log(), (Log{"map in queue", "record in queue", "wait in default"}));
        queue_->zero(out);
        EXPECT_EQ(take_log(), (Log{"record in default", "wait in queue", "zero in queue",
                                   "record in queue", "wait in default"}));
    });
    EXPECT_EQ(take_log(), (Log{"record in default", "wait in queue", "unmap in queue"}));
    queue_->zero(other);
    EXPECT_EQ(take_log(), Log{"zero in queue"});
}

using PerThreadStream = OnEachRoute;
BATON_ON_EACH_CUDA_ROUTE(PerThreadStream);

TEST_P(PerThreadStream, IsOrderedWithTheQueue) {
    expect_ordered_with(CU_STREAM_PER_THREAD, interop(), queue());
}

TEST_P(PerThreadStream, IsOrderedWithABorrowedStream) {
    const cuda::Stream own{interop().device().cuda()};
    Queue borrowing{interop().device(), own};
    expect_ordered_with(CU_STREAM_PER_THREAD, interop(), borrowing);
}

} // namespace
} // namespace baton::test
