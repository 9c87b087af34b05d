// The snippets of docs/reference/driver.md, and what the page says about them.
#include <framework/cuda/probes.cuh>

#include <support/backends.hpp>

#include <baton/cuda.hpp>

namespace baton::test {
namespace {

TEST(DriverDocs, SnippetsDoWhatThePageSays) {
    if (!open_or_skip(Backend::cuda)) return;
    // clang-format off
    const cuda::Context context = cuda::open_context({.least = {7, 0}});
    const cuda::Stream stream{context};
    cuda::DeviceMemory<int> counts{context, 1000};
    cuda::fill(counts, 40, stream);

    Queue queue{Device{context}, stream};
    queue.launch(add_to_each, counts.size(), counts.span(), 2);

    std::vector<int> results(counts.size());
    cuda::copy(counts, results);
    // clang-format on
    EXPECT_EQ(results, std::vector<int>(1000, 42));

    bool announced = false;
    // clang-format off
    const cuda::Stream urgent{context, "urgent", context.top_priority()};
    cuda::Event filled{context, {.timing = false}};
    cuda::fill(counts, 0, urgent);
    filled.record(urgent);
    stream.wait(filled);
    stream.call([&] { announced = true; });

    const auto step = [&](int amount) {
        return cuda::Graph::capture(stream, [&] {
            queue.launch(add_to_each, counts.size(), counts.span(), amount);
        });
    };
    cuda::GraphExec graph{step(1)};
    for (int i = 0; i < 100; ++i) graph.launch(stream);
    graph.update(step(5));
    graph.launch(stream);

    context.enter()->CtxSynchronize().check("wait for the device");
    // clang-format on
    EXPECT_TRUE(announced);
    EXPECT_TRUE(stream.done());
    cuda::copy(counts, results);
    EXPECT_EQ(results, std::vector<int>(1000, 105));
}

} // namespace
} // namespace baton::test
