// CUB goes through the CUDA runtime, which must follow us into any context, stream or graph.
#include <baton/algorithms.hpp>
#include <baton/cuda/graph.hpp>

#include <support/backends.hpp>

namespace baton::test {
namespace {

using Words = std::vector<Uint32>;

/// All four algorithms, each feeding the next.
struct Chain {
    static constexpr Index count = 50'000;
    explicit Chain(Queue& queue)
        : ones(queue, Words(count, 1)), keep(queue, std::vector<Uint8>(count, 1)),
          keys(queue.device(), count), values(queue.device(), count), total(queue.device(), 1),
          result(queue.device(), 1), scan(queue.device(), count), sort(queue.device(), count),
          compact(queue.device(), count), reduce(queue.device(), count) {}

    void run(Queue& queue) {
        scan(queue, ones, keys);
        compact.indices(queue, keep, values, total);
        sort(queue, keys, values, 1); // Even numbers first.
        reduce(queue, Span<const Uint32>{values.data(), count / 2}, result);
    }
    void check(Queue& queue) {
        EXPECT_EQ(queue.download(result)[0].sum, 24'999.0 * 25'000);
        queue.zero(result);
    }

    Buffer<Uint32> ones;
    Buffer<Uint8> keep;
    Buffer<Uint32> keys, values, total;
    Buffer<Totals> result;
    Scan scan;
    Sort sort;
    Compaction compact;
    Reduction reduce;
};

constexpr auto run_chain = [](Queue& queue, Chain* chain) { chain->run(queue); };

TEST(AlgorithmsOnCuda, WorkInBorrowedContextsThatComeAndGo) {
    const std::optional<Device> primary = open_or_skip(Backend::cuda);
    if (!primary) return;
    Replay replay;
    for (int round = 0; round < 2; ++round) {
        const cuda::Context theirs = cuda::Context::create(primary->cuda().device());
        Queue queue{Device{cuda::Context::borrow(theirs.handle())}};
        Chain chain{queue};
        for (int frame = 0; frame < 3; ++frame) {
            replay(queue, run_chain, &chain);
            chain.check(queue);
        }
        EXPECT_TRUE(replay.replayed());
        replay = Replay{};
    }
}

TEST(AlgorithmsOnCuda, FirstUseMayBeInTheCallersOwnGraph) {
    const std::optional<Device> primary = open_or_skip(Backend::cuda);
    if (!primary) return;
    Queue queue{Device{cuda::Context::create(primary->cuda().device())}};
    Chain chain{queue};
    Replay replay;
    const cuda::GraphExec graph{cuda::Graph::capture(queue.cuda(), [&] {
        for (int i = 0; i < 3; ++i) replay(queue, run_chain, &chain);
    })};
    graph.launch(queue.cuda());
    chain.check(queue);
}

TEST(AlgorithmsOnCuda, StreamZeroGetsPlainLaunches) {
    const std::optional<Device> device = open_or_skip(Backend::cuda);
    if (!device) return;
    Queue queue{*device, cuda::Stream::borrow(device->cuda(), CU_STREAM_LEGACY)};
    Chain chain{queue};
    Replay replay;
    for (int frame = 0; frame < 3; ++frame) replay(queue, run_chain, &chain);
    EXPECT_FALSE(replay.replayed());
    chain.check(queue);
}

} // namespace
} // namespace baton::test
