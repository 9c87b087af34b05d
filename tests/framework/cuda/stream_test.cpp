// Streams, events and graphs.
#include "probes.cuh"

#include <support/contexts_cuda.hpp>

#include <baton/compute.hpp>

#include <algorithm>
#include <chrono>
#include <future>

namespace baton::test::driver_layer {
namespace {

using namespace cuda;

using HostFunctions = OnEachDriver;
BATON_ON_EACH_DRIVER(HostFunctions);

TEST_P(HostFunctions, RunOnceInOrderAndAreThenDestroyed) {
    const Stream stream{context};
    const auto order = std::make_shared<std::vector<int>>();
    for (int i = 0; i < 3; ++i) stream.call([order, i] { order->push_back(i); });
    stream.synchronize();
    EXPECT_EQ(*order, (std::vector{0, 1, 2}));
    EXPECT_EQ(order.use_count(), 1);
    EXPECT_ERROR(stream.call({}), bad_argument, "empty");
}

using GpuStreams = OnGpu;

TEST_F(GpuStreams, HavePriorities) {
    EXPECT_EQ(Stream{context}.priority(), 0);
    EXPECT_EQ(Stream(context, "urgent", -1000).priority(), context.top_priority());
}

TEST_F(GpuStreams, WaitForEachOthersEvents) {
    const Stream first{context}, second{context};
    Event start{context}, stop{context, {.sleep = true}}, untimed{context, {.timing = false}};
    std::promise<void> gate;
    std::atomic<int> step = 0;
    start.record(first);
    first.call([&, opened = gate.get_future().share()] {
        opened.wait_for(std::chrono::seconds{5});
        step = 1;
    });
    untimed.record(first);
    second.wait(Event::borrow(context, untimed.handle()));
    second.call([&] { step = step * 10; });
    stop.record(second);
    EXPECT_FALSE(second.done());
    EXPECT_FALSE(stop.done());
    gate.set_value();
    stop.synchronize();
    EXPECT_TRUE(second.done());
    EXPECT_TRUE(stop.done());
    EXPECT_EQ(step, 10);
    EXPECT_GT(stop.since(start), 0);
    EXPECT_ERROR(untimed.since(start), driver_failed, "INVALID_HANDLE");
}

using GpuGraphs = OnGpu;

TEST_F(GpuGraphs, AreCapturedReplayedAndUpdated) {
    const Stream stream{context};
    Queue queue{baton::Device{context}, stream};
    DeviceMemory<int> memory{context, 100};
    cuda::fill(memory, 0);
    const auto adding = [&](const std::vector<int>& amounts) {
        return Graph::capture(stream, [&] {
            EXPECT_TRUE(stream.capturing());
            for (const int amount : amounts) queue.launch(add_to_each, 100, memory.span(), amount);
        });
    };
    const auto total_after = [&](const GraphExec& graph) {
        graph.launch(stream);
        std::vector<int> values(100);
        cuda::copy(memory, values);
        return values.back();
    };
    EXPECT_EQ(adding({1, 2}).nodes().size(), 2U);
    EXPECT_FALSE(stream.capturing());
    GraphExec graph{adding({1, 2})};
    EXPECT_EQ(total_after(graph), 3);
    EXPECT_EQ(total_after(GraphExec::borrow(context, graph.handle())), 6);
    EXPECT_TRUE(graph.update(adding({10, 20})));
    EXPECT_EQ(total_after(graph), 36);
    EXPECT_FALSE(graph.update(adding({100, 100, 100})));
    EXPECT_EQ(total_after(graph), 336);
}

TEST_F(GpuGraphs, KeepTheirHostFunctionsAndFillValues) {
    const Stream stream{context};
    Array array{context, {format_of<Vec2>, {40, 30}}};
    HostMemory<Vec2> host{context, {40, 30}};
    const auto runs = std::make_shared<int>(0);
    const auto filling = [&](Vec2 value) {
        return Graph::capture(stream, [&] {
            cuda::fill(array.view<Vec2>(), value, stream);
            cuda::copy(array.view<Vec2>(), host, stream);
            stream.call([runs] { ++*runs; });
        });
    };
    GraphExec graph{filling({1, 2})};
    EXPECT_EQ(*runs, 0);
    for (const Vec2 value : {Vec2{1, 2}, Vec2{3, 4}}) {
        graph.launch(stream);
        graph.launch(stream);
        stream.synchronize();
        EXPECT_EQ(std::ranges::count(host, value), 1200);
        graph.update(filling({3, 4}));
    }
    EXPECT_EQ(*runs, 4);
}

TEST_F(GpuGraphs, CopyBetweenTheFacesOfOneCube) {
    const Stream stream{context};
    Array cube{context, {format_of<int>, {64, 64, 6}, ArrayKind::cube}};
    const View<int> faces = cube.view<int>();
    const GraphExec graph{Graph::capture(stream, [&] {
        cuda::fill(faces, 1, stream);
        cuda::fill(faces.slice(1), 2, stream);
        cuda::copy(faces.slice(1), faces.slice(4), stream);
    })};
    graph.launch(stream);
    std::vector<int> found(faces.extent().count());
    cuda::copy(faces, found);
    EXPECT_EQ(std::ranges::count(found, 1), 4 * 64 * 64);
    EXPECT_EQ(std::ranges::count(found, 2), 2 * 64 * 64);
}

TEST_F(GpuGraphs, AFailedCaptureLeavesTheStreamUsable) {
    const Stream stream{context};
    EXPECT_ERROR(Graph::capture(stream, [&] { stream.synchronize(); }), driver_failed, "CAPTURE");
    bool ran = false;
    stream.call([&] { ran = true; });
    stream.synchronize();
    EXPECT_TRUE(ran);
}

} // namespace
} // namespace baton::test::driver_layer
