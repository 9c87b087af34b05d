#include <support/contexts_cuda.hpp>

#include <baton/compute.hpp>

#include <algorithm>
#include <numeric>

namespace baton::test::driver_layer {
namespace {

using namespace cuda;
using Lines = std::vector<std::string>;
using Ints = std::vector<int>;

static_assert(std::is_same_v<ElementOf<const DeviceMemory<int>&>, const int>);
static_assert(std::is_same_v<ElementOf<const Buffer<int>&>, const int>);
static_assert(std::is_same_v<ElementOf<const View<int>&>, int>);

using Regions = OnFake;

TEST_F(Regions, BadOnesAreRefusedBeforeTheDriverSeesThem) {
    DeviceMemory<int> wide{context, {6, 4}, {"wide", true}}, tall{context, {4, 6}, {"tall"}};
    Array array{context, {format_of<float>, {6, 4}}, "image"};
    constexpr Index huge = ~Index{0};
    fake->take_calls();
    EXPECT_ERROR(cuda::copy(wide, tall), size_mismatch, "wide", "6x4", "tall", "4x6");
    EXPECT_ERROR(cuda::copy(Ints(25), tall), size_mismatch, "25");
    EXPECT_ERROR(wide.part({3, 0}, {4, 4}), out_of_range, "wide", "4x4 at (3, 0, 0)", "6x4");
    EXPECT_ERROR(wide.part({huge}, 2), out_of_range, "wide");
    EXPECT_ERROR(wide.part({1}, huge), out_of_range, "wide");
    EXPECT_ERROR(wide.part({1, 1}, {2, 2}).part({0, 1}, {2, 2}), out_of_range, "its 2x2");
    EXPECT_ERROR(array.view<float>().slice(1), out_of_range, "image");
    EXPECT_ERROR(array.view<int>(), bad_argument, "another pixel type");
    EXPECT_ERROR(wide.view().reshaped(24), size_mismatch, "do not follow");
    EXPECT_ERROR(tall.view().reshaped({huge / 2 + 13, 2}), size_mismatch, "24 elements");
    EXPECT_ERROR(cuda::copy(wide.part({}, {3, 3}), wide.part({2, 1}, {3, 3})), bad_argument,
                 "overlaps");
    EXPECT_ERROR(cuda::copy(tall.view().reshaped(24).part(3, 4), tall.part({}, {2, 2})),
                 bad_argument, "overlaps");
    cuda::copy(Ints{}, wide.part({6, 4}, {0, 0}));
    cuda::fill(wide.part({}, 0), 1);
    EXPECT_EQ(fake->take_calls(), Lines{});
}

TEST_F(Regions, BecomeDescriptorsInBytesAndRows) {
    DeviceMemory<float> memory{context, {10, 8, 4}, {.pitched = true}};
    Array array{context, {format_of<float>, {9, 9, 6}, ArrayKind::cube}};
    const Extent size{5, 4, 2};
    cuda::copy(memory.part({1, 2, 1}, size), array.view<float>().part({3, 5, 4}, size));
    const CUDA_MEMCPY3D& job = fake->copies.at(0);
    EXPECT_EQ(Extent(job.WidthInBytes, job.Height, job.Depth), Extent(20, 4, 2));
    EXPECT_EQ(job.srcDevice, memory.handle() + (8 + 2) * 512 + 4);
    EXPECT_EQ(Extent(job.srcPitch, job.srcHeight), Extent(512, 8));
    EXPECT_EQ(job.dstArray, array.handle());
    EXPECT_EQ(Extent(job.dstXInBytes, job.dstY, job.dstZ), Extent(12, 5, 4));
}

TEST_F(Regions, GoRowByRowIfTheDriverRefusesTheirPitch) {
    fake->max_pitch = 100;
    DeviceMemory<int> memory{context, {2, 3}, {.pitched = true}};
    const Ints values{1, 2, 3, 4, 5, 6};
    Ints found(6);
    cuda::copy(values, memory);
    cuda::copy(memory, found);
    EXPECT_EQ(found, values);
}

TEST_F(Regions, TakeOneCallWhereOneWillDo) {
    const Stream stream{context};
    DeviceMemory<IVec3> solid{context, {5, 5, 5}}, other{context, {5, 5, 5}};
    fake->take_calls();
    cuda::copy(solid, other, stream);
    cuda::fill(solid, {}, stream);
    cuda::fill(solid.part({}, {2, 5, 5}), {}, stream);
    EXPECT_EQ(fake->take_calls(),
              (Lines{"cuMemcpyAsync", "cuMemsetD32Async", "cuMemsetD2D32Async"}));
}

using Copies = OnEachDriver;
BATON_ON_EACH_DRIVER(Copies);

TEST_P(Copies, BlockingOnesWaitForEveryStreamAndFinish) {
    const Stream stream{context};
    DeviceMemory<int> memory{context, 1000};
    HostMemory<int> pinned{context, 1000};
    delay(stream);
    cuda::fill(memory, 1, stream);
    cuda::copy(memory, pinned);
    EXPECT_EQ(std::ranges::count(pinned, 1), 1000);

    delay(stream);
    cuda::copy(memory, pinned, stream);
    cuda::fill(memory, 2);
    EXPECT_EQ(std::ranges::count(pinned, 1), 1000);
    cuda::copy(memory, pinned, stream);
    stream.synchronize();
    EXPECT_EQ(std::ranges::count(pinned, 2), 1000);
}

TEST_P(Copies, HostMemoryKeepsAStreamsOrder) {
    const Stream stream{context};
    HostMemory<int> first{context, 100}, second{context, 100};
    DeviceMemory<int> memory{context, 200};
    Ints pageable(100), found(200);
    delay(stream);
    cuda::fill(pageable, 3, stream);
    cuda::copy(pageable, memory.part(0, 100), stream);
    delay(stream);
    cuda::fill(first, 4, stream);
    cuda::copy(first, second, stream);
    cuda::copy(second, memory.part(100, 100), stream);
    cuda::copy(memory, found);
    EXPECT_EQ(std::ranges::count(found, 3), 100);
    EXPECT_EQ(std::ranges::count(found, 4), 100);
}

TEST_P(Copies, PartsOfOneMemoryMayInterleave) {
    Ints values(8);
    std::iota(values.begin(), values.end(), 0);
    DeviceMemory<int> memory{context, {4, 2}};
    cuda::copy(values, memory);
    cuda::copy(memory.part({0, 0}, {1, 2}), memory.part({3, 0}, {1, 2}));
    auto column = DeviceMemory<int>::borrow(context, memory.data() + 2, {1, 2}, "column", 4);
    cuda::copy(memory.part({1, 0}, {1, 2}), column);
    cuda::copy(memory, values);
    EXPECT_EQ(values, (Ints{0, 1, 1, 0, 4, 5, 5, 4}));
}

TEST_P(Copies, LongRunsAndLargeElementsAreFilled) {
    const auto check = [&]<class T>(const T& value, Index count) {
        DeviceMemory<T> memory{context, count};
        std::vector<T> found(count);
        cuda::fill(memory, {});
        cuda::fill(memory.part(1, count - 2), value);
        cuda::copy(memory, found);
        EXPECT_EQ(Index(std::ranges::count(found, value)), count - 2);
        EXPECT_TRUE(found.front() == T{} && found.back() == T{});
    };
    check(std::array<Uint8, 3>{1, 2, 3}, 100'003);
    check(0.1, 100'003);
    check(std::array<int, 5000>{1, 2, 3}, 9);
}

TEST_P(Copies, BuffersAreMemoryToo) {
    Buffer<int> buffer{baton::Device{context}, {3, 2}};
    Ints found(6);
    cuda::fill(buffer, 1);
    cuda::copy(Ints{8, 9}, view(buffer).part({1, 0}, {1, 2}));
    cuda::copy(std::as_const(buffer), found);
    EXPECT_EQ(found, (Ints{1, 8, 1, 1, 9, 1}));
    Buffer<int> on_cpu{baton::Device{{.backend = Backend::cpu}}, 6};
    EXPECT_ERROR(cuda::fill(on_cpu, 1), unsupported, "CPU");
}

} // namespace
} // namespace baton::test::driver_layer
