// Contexts, and the lives of the objects made in them.
#include <support/contexts_cuda.hpp>

#include <algorithm>
#include <array>
#include <thread>

namespace baton::test::driver_layer {
namespace {

using namespace cuda;
using Lines = std::vector<std::string>;

template <class... Classes>
constexpr bool move_only = (... && (!std::is_copy_constructible_v<Classes> &&
                                    std::is_nothrow_move_constructible_v<Classes> &&
                                    std::is_nothrow_move_assignable_v<Classes>));
static_assert(move_only<Context, Stream, Event, Graph, GraphExec, MemoryPool, Memory, PinnedMemory,
                        RegisteredMemory, DeviceMemory<int>, HostMemory<int>, Array, MipmappedArray,
                        TextureObject, SurfaceObject>);

using Contexts = OnEachDriver;
BATON_ON_EACH_DRIVER(Contexts);

TEST_P(Contexts, ScopesNestAndLeaveTheThreadAsItWas) {
    const auto current = [&] {
        CUcontext handle = nullptr;
        context.device().driver().CtxGetCurrent(&handle).check("ask");
        return handle;
    };
    CUcontext before = current();
    const Context own = Context::create(context.device());
    EXPECT_NE(own.handle(), context.handle());
    EXPECT_EQ(current(), before);
    {
        const Context::Scope outer{own};
        {
            const Context::Scope inner{context};
            EXPECT_EQ(current(), context.handle());
        }
        const Memory elsewhere{context, 16};
        EXPECT_EQ(current(), own.handle());
        std::thread{[&] { EXPECT_EQ(current(), nullptr); }}.join();
    }
    EXPECT_EQ(current(), before);
}

TEST_P(Contexts, DoNotMixTheirObjects) {
    const Context other = Context::create(context.device());
    const Stream theirs{other, "theirs"};
    Array array{context, {format_of<float>, {2, 2}}, "ours"};
    DeviceMemory<float> here{context, 4}, there{other, 4};
    EXPECT_ERROR(Stream::borrow(context, theirs.handle()), wrong_device, "another");
    EXPECT_ERROR(cuda::copy(there, array.view<float>(), theirs), wrong_device, "ours");
    EXPECT_ERROR(cuda::fill(here, 1, theirs), wrong_device, "another");

    // Linear memory has one address space.
    delay(theirs);
    cuda::fill(there, 7, theirs);
    cuda::copy(there, here);
    cuda::copy(here, array.view<float>());
    cuda::fill(there, 0);
    cuda::copy(array.view<float>(), there);
    std::vector<float> values(4);
    cuda::copy(there, values);
    EXPECT_EQ(values, std::vector<float>(4, 7));
}

using Lifetimes = OnFake;

TEST_F(Lifetimes, ObjectsGoInAnyOrderAndTheirParentsLast) {
    std::array order{0, 1, 2, 3, 4, 5};
    const cuda::Device device = context.device();
    do {
        auto own = std::make_shared<Context>(Context::create(device));
        auto stream = std::make_shared<Stream>(*own);
        auto pool = std::make_shared<MemoryPool>(*own);
        auto memory = std::make_shared<DeviceMemory<int>>(*pool, 8, *stream);
        auto chain = std::make_shared<MipmappedArray>(*own, ArrayShape{format_of<float>, {4, 4}});
        auto texture = std::make_shared<TextureObject>(chain->level(1));
        std::array<std::shared_ptr<void>, 6> all{std::move(own),   std::move(stream),
                                                 std::move(pool),  std::move(memory),
                                                 std::move(chain), std::move(texture)};
        fake->take_calls();
        for (const int next : order) all[next].reset();

        const Lines calls = fake->take_calls();
        const auto when = [&](const char* name) { return std::ranges::find(calls, name); };
        ASSERT_EQ(calls.size(), 6U);
        ASSERT_EQ(calls.back(), "cuCtxDestroy");
        ASSERT_TRUE(when("cuMemFreeAsync") < when("cuStreamDestroy"));
        ASSERT_TRUE(when("cuMemFreeAsync") < when("cuMemPoolDestroy"));
        ASSERT_TRUE(when("cuTexObjectDestroy") < when("cuMipmappedArrayDestroy"));
    } while (std::ranges::next_permutation(order).found);
}

TEST_F(Lifetimes, WhatIsBorrowedIsNeverDestroyed) {
    const auto driver = fake->open();
    EXPECT_ERROR(Context::current(driver), context_not_current, "has none");
    EXPECT_ERROR(Context::borrow(nullptr, driver), bad_argument, "null");
    const Stream stream{context};
    const Array array{context, {format_of<Rgba8>, {4, 4, 12}, ArrayKind::layered_cube}};
    DeviceMemory<int> memory{context, 8};
    const Context::Scope scope{context};
    {
        const Context borrowed = Context::current(driver);
        const Stream borrowed_stream = Stream::borrow(borrowed, stream.handle());
        const Array borrowed_array = Array::borrow(borrowed, array.handle());
        const auto borrowed_memory = DeviceMemory<int>::borrow(borrowed, memory.data(), 8);
        EXPECT_EQ(borrowed.handle(), context.handle());
        EXPECT_EQ(borrowed_array.extent(), array.extent());
        EXPECT_EQ(borrowed_array.shape().kind, ArrayKind::layered_cube);
        fake->take_calls();
    }
    EXPECT_EQ(fake->take_calls(), Lines{});
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST_F(Lifetimes, MovingAndReleasingLeaveAnEmptyObject) {
    Stream first{context}, second{context};
    CUstream handle = first.handle();
    fake->take_calls();
    second = std::move(first);
    EXPECT_EQ(fake->take_calls(), Lines{"cuStreamDestroy"});
    EXPECT_ERROR(first.synchronize(), moved_from, "moved");
    EXPECT_ERROR(first.handle(), moved_from, "moved"); // Null would be the default stream.
    EXPECT_EQ(second.release(), handle);
    EXPECT_EQ(fake->take_calls(), Lines{});
    EXPECT_ERROR(second.synchronize(), moved_from, "released");
    context.enter()->StreamDestroy(handle).check("destroy");

    DeviceMemory<int> memory{context, 4};
    const View<int> earlier = memory.view();
    std::ignore = DeviceMemory<int>{std::move(memory)};
    EXPECT_ERROR(cuda::fill(memory, 1), moved_from, "moved");
    std::vector<int> values(4);
    cuda::fill(earlier, 3);
    cuda::copy(earlier, values);
    EXPECT_EQ(values, std::vector<int>(4, 3));
}
// NOLINTEND(bugprone-use-after-move)

using GpuContexts = OnGpu;

TEST_F(GpuContexts, KeepTheirFlagsLimitsAndCachePreference) {
    Context own = Context::create(context.device(), CU_CTX_SCHED_BLOCKING_SYNC);
    EXPECT_EQ(own.flags() & CU_CTX_SCHED_MASK, CU_CTX_SCHED_BLOCKING_SYNC);
    own.set_limit(CU_LIMIT_MALLOC_HEAP_SIZE, 32 << 20);
    own.set_cache_preference(CU_FUNC_CACHE_PREFER_SHARED);
    const Context borrowed = Context::borrow(own.handle());
    EXPECT_EQ(borrowed.limit(CU_LIMIT_MALLOC_HEAP_SIZE), 32U << 20);
    EXPECT_EQ(borrowed.cache_preference(), CU_FUNC_CACHE_PREFER_SHARED);
    EXPECT_EQ(borrowed.device().index(), context.device().index());

    for (const unsigned flag : {CU_CTX_SCHED_YIELD, CU_CTX_SCHED_AUTO})
        EXPECT_EQ(Context(context.device(), flag).flags() & CU_CTX_SCHED_MASK, flag);
}

TEST_F(GpuContexts, ServeSeveralThreadsOrOneEach) {
    std::vector<std::jthread> threads;
    threads.reserve(6);
    for (int number = 0; number < 6; ++number)
        threads.emplace_back([&, number] {
            const Context used = number < 4 ? context.share() : Context::create(context.device());
            const Stream stream{used};
            for (int round = 0; round < 20; ++round) {
                DeviceMemory<int> memory{used, 1000};
                std::vector<int> values(1000);
                cuda::fill(memory, 100 * number + round, stream);
                cuda::copy(memory, values);
                EXPECT_EQ(values, std::vector<int>(1000, 100 * number + round));
            }
        });
}

} // namespace
} // namespace baton::test::driver_layer
