#include "probes.cuh"

#include <support/contexts_cuda.hpp>
#include <support/files.hpp>

#include <baton/compute.hpp>
#include <baton/core/system.hpp>

#include <algorithm>
#include <cstring>

namespace baton::test::driver_layer {
namespace {

using namespace cuda;

using Pointers = OnEachDriver;
BATON_ON_EACH_DRIVER(Pointers);

TEST_P(Pointers, AreTracedToTheirAllocations) {
    DeviceMemory<int> device{context, 100};
    HostMemory<int> pinned{context, 1024};
    std::vector<int> own(1024);
    EXPECT_EQ(query_pointer(context, own.data()).place, Place::pageable);
    const PointerInfo inner = query_pointer(context, device.data() + 10);
    EXPECT_EQ(inner.place, Place::device);
    EXPECT_EQ(inner.device, context.device().index());
    EXPECT_EQ(inner.offset, 40U);
    EXPECT_EQ(inner.bytes_left, 360U);
    const auto locked = HostMemory<int>::page_lock(context, own);
    for (int* first : {pinned.data(), own.data()}) {
        EXPECT_EQ(query_pointer(context, first + 24).place, Place::pinned);
        EXPECT_EQ(HostMemory<int>::borrow(context, first + 24, 1000).data(), first + 24);
        EXPECT_ERROR(HostMemory<int>::borrow(context, first + 24, 5000), out_of_range, "20000");
    }
}

TEST_P(Pointers, AreCheckedWhenBorrowed) {
    using DeviceInts = DeviceMemory<int>;
    DeviceInts memory{context, 100};
    std::vector<int> host(100);
    EXPECT_EQ(DeviceInts::borrow(context, memory.data(), {10, 4}, "rows", 30).pitch(), 30U);
    EXPECT_ERROR(DeviceInts::borrow(context, memory.data() + 1, 100, "theirs"), out_of_range,
                 "theirs", "400 bytes", "396");
    EXPECT_ERROR(DeviceInts::borrow(context, memory.data(), {10, 4}, "rows", 9), bad_argument,
                 "pitch");
    EXPECT_ERROR(DeviceInts::borrow(context, host.data(), 100), bad_argument,
                 "not in device memory");
    EXPECT_ERROR(DeviceInts::borrow(context, nullptr, 1), bad_argument, "not in device memory");
    EXPECT_ERROR(DeviceInts::borrow(context, reinterpret_cast<int*>(memory.handle() + 2), 1),
                 bad_argument, "multiple of 4");
    EXPECT_ERROR(HostMemory<int>::borrow(context, host.data(), 1), bad_argument, "page-locked");
}

TEST(PointersOfTwoDevices, AreNotMixed) {
    FakeDriver fake{{{}, {}}};
    const Context first = open_context({.index = 0}, fake.open());
    const Memory memory{open_context({.index = 1}, fake.open()), 16};
    EXPECT_ERROR(Memory::borrow(first, memory.handle(), 16), wrong_device, "cuda:1, not cuda:0");
}

using TypedMemories = OnFake;

TEST_F(TypedMemories, GiveOnlySpansThatDescribeThem) {
    DeviceMemory<IVec3> solid{context, {5, 4, 3}, {"solid", true}};
    EXPECT_EQ(solid.pitch() * sizeof(IVec3) % 512, 0U);
    EXPECT_EQ(&solid.part({1, 2, 1}, {2, 2, 2}).span3()[IVec3(1, 1, 1)],
              &solid.span3()[IVec3(2, 3, 2)]);
    EXPECT_EQ(solid.view().slice(2).span2().data(), solid.data() + 8 * solid.pitch());
    EXPECT_ERROR(solid.span(), size_mismatch, "solid", "gaps");
    EXPECT_ERROR(solid.span2(), size_mismatch, "5x4x3 is not 2D");
    EXPECT_ERROR(HostMemory<int>(context, 4).view().span(), bad_argument, "host memory");
    EXPECT_ERROR(Array(context, format_of<int>, 4, 1).view<int>().span(), bad_argument, "texture");
}

TEST_F(TypedMemories, MayBeEmptyButNotImpossible) {
    EXPECT_EQ(DeviceMemory<int>(context, {0, 4}, {.pitched = true}).span().size(), 0U);
    EXPECT_EQ(HostMemory<int>(context, 0).mapped().span().size(), 0U);
    EXPECT_ERROR(DeviceMemory<int>(context, {1ULL << 40, 1ULL << 40}), out_of_memory, "any memory");
    EXPECT_ERROR(DeviceMemory<int>(context, {1, 1ULL << 60}, {.pitched = true}), out_of_memory,
                 "any memory");
    EXPECT_ERROR(DeviceMemory<int>::open(context, {.element_bytes = 8}), size_mismatch, "8 bytes");
}

using GpuMemory = OnGpu;

TEST_F(GpuMemory, KernelsWritePitchedAndMappedMemory) {
    Queue queue{baton::Device{context}};
    DeviceMemory<IVec3> solid{context, {33, 5, 4}, {.pitched = true}};
    queue.launch(number_slices, solid.extent(), solid.span3());
    queue.launch(number_rows, {33, 5}, solid.view().slice(3).span2());
    std::vector<IVec3> places(solid.size());
    cuda::copy(solid, places);
    for (int i = 0; i < int(places.size()); ++i)
        ASSERT_EQ(places[i], IVec3(i % 33, i / 33 % 5, i / 165 % 3)) << i;

    std::vector<int> own(500, 1);
    auto locked = HostMemory<int>::page_lock(context, own, {.mapped = true});
    HostMemory<int> mapped{context, 500, {.mapped = true}};
    cuda::fill(mapped, 1);
    queue.launch(add_to_each, 500, locked.mapped().span(), 2);
    queue.launch(add_to_each, 500, mapped.mapped().span(), 3);
    queue.finish();
    EXPECT_EQ(std::ranges::count(own, 3), 500);
    EXPECT_EQ(std::ranges::count(mapped, 4), 500);
}

TEST_F(GpuMemory, APoolReusesWhatAStreamHasFreed) {
    const Stream stream{context};
    MemoryPool pool{context};
    CUdeviceptr first = 0;
    {
        DeviceMemory<int> memory{pool, 1 << 20, stream};
        first = memory.handle();
        cuda::fill(memory, 1, stream);
        EXPECT_EQ(pool.used_bytes(), 4U << 20);
    }
    EXPECT_EQ(DeviceMemory<int>(pool, 1 << 20, stream).handle(), first);
    stream.synchronize();
    EXPECT_EQ(pool.used_bytes(), 0U);
    EXPECT_GE(MemoryPool::borrow(context, pool.handle()).reserved_bytes(), 4U << 20);
    pool.trim();
    EXPECT_EQ(pool.reserved_bytes(), 0U);
}

TEST_F(GpuMemory, IsSharedWithAnotherProcess) {
    struct Message {
        ExportedMemory memory;
        CUipcEventHandle ready;
    } message{};
    const Stream stream{context};
    if (const auto path = in_child()) {
        std::memcpy(static_cast<void*>(&message), contents(*path).data(), sizeof message);
        auto theirs = DeviceMemory<int>::open(context, message.memory);
        const Event ready = Event::open(context, message.ready);
        stream.wait(ready);
        cuda::copy(theirs.part(0, 2), theirs.part(2, 2), stream);
        return stream.synchronize();
    }
    DeviceMemory<int> whole{context, 6};
    auto inner = DeviceMemory<int>::borrow(context, whole.data() + 1, 4);
    Event ready{context, {.interprocess = true}};
    std::vector<int> values{1, 2, 3, 4, 5, 6};
    cuda::copy(values, whole, stream);
    ready.record(stream);
    message = {inner.export_handle(), ready.export_handle()};
    const Scratch scratch;
    run_in_child(scratch.file("message", {reinterpret_cast<char*>(&message), sizeof message}));
    cuda::copy(whole, values);
    EXPECT_EQ(values, (std::vector{1, 2, 3, 2, 3, 6}));
}

TEST_F(GpuMemory, CublasRunsOnOurStreamAndMemory) {
    std::optional<SharedLibrary> cublas;
    try {
        cublas.emplace("libcublas.so." + std::to_string(CUDA_VERSION / 1000));
    } catch (const Error& error) {
        GTEST_SKIP() << error.what();
    }
    const auto call = [&](const char* name, auto... arguments) {
        const auto function = cublas->find<int (*)(decltype(arguments)...)>(name);
        ASSERT_NE(function, nullptr) << name;
        ASSERT_EQ(function(arguments...), 0) << name;
    };

    constexpr int n = 33, as_is = 0;
    const Stream stream{context};
    HostMemory<float> host{context, {n, n}};
    DeviceMemory<float> a{context, {n, n}, {.pitched = true}}, square{context, {n, n}};
    for (int i = 0; i < n * n; ++i) host[i] = float(i * i % 7);
    const std::vector<float> values(host.begin(), host.end());

    const Context::Scope current{context}; // Libraries work in the thread's current context.
    void* handle = nullptr;
    const float one = 1, zero = 0;
    ASSERT_NO_FATAL_FAILURE(call("cublasCreate_v2", &handle));
    call("cublasSetStream_v2", handle, stream.handle());
    delay(stream);
    cuda::copy(host, a, stream);
    call("cublasSgemm_v2", handle, as_is, as_is, n, n, n, &one, a.data(), int(a.pitch()), a.data(),
         int(a.pitch()), &zero, square.data(), n);
    cuda::copy(square, host, stream);
    stream.synchronize();
    call("cublasDestroy_v2", handle);

    for (int i = 0; i < n * n; ++i) {
        float sum = 0; // Small whole numbers, so it is exact in any order.
        for (int k = 0; k < n; ++k) sum += values[i / n * n + k] * values[k * n + i % n];
        ASSERT_EQ(host[i], sum) << i;
    }
}

} // namespace
} // namespace baton::test::driver_layer
