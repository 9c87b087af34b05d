// The table of calls, the choice of device, and what follows a fault.
#include "probes.cuh"

#include <support/backends.hpp>
#include <support/contexts_cuda.hpp>

#include <baton/compute.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using Lines = std::vector<std::string>;

Notify into(Lines& lines) {
    return [&lines](std::string_view line) { lines.emplace_back(line); };
}

TEST(DriverTable, AMissingCallIsNamedOrLosesOneFeature) {
    FakeDriver fake;
    fake.missing = {"cuGLGetDevices"};
    const auto driver = fake.open();
    EXPECT_FALSE(driver->GLGetDevices);
    EXPECT_EQ(driver->GLGetDevices(nullptr, nullptr, 0, 0).code, CUDA_ERROR_NOT_SUPPORTED);
    fake.missing = {"cuMemAlloc"};
    EXPECT_ERROR(fake.open(), unavailable, "too old", "cuMemAlloc");
}

TEST(DriverTable, TracesEachCallWithItsResult) {
    FakeDriver fake;
    Lines lines;
    const auto driver = fake.open({.trace = into(lines)});
    fake.refuse = [](std::string_view) { return CUDA_ERROR_NOT_SUPPORTED; };
    EXPECT_ERROR(driver->version(), driver_failed, "cuDriverGetVersion gave FAKE_ERROR (801)");
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[0], "cuInit: CUDA_SUCCESS");
    EXPECT_TRUE(mentions(lines[1], {"cuDriverGetVersion: FAKE_ERROR (801)"}));
}

TEST(DriverTable, ReadsItsOptionsFromTheEnvironment) {
    if (const auto variable = in_child()) {
        const auto options = cuda::DriverOptions::from_environment();
        EXPECT_TRUE(*variable == "trace" ? bool{options.trace} : options.synchronize_launches);
        return;
    }
    run_in_child("trace", {"BATON_TRACE_DRIVER=1"});
    run_in_child("synchronize", {"BATON_SYNC_LAUNCHES=1"});
}

class ThreeGpus : public testing::Test {
protected:
    int chosen(cuda::DeviceChoice choice = {}) {
        choice.notify = into(notices);
        return cuda::open_context(choice, fake.open()).device().index();
    }

    // An SM of 8.0 has half the lanes of the others.
    FakeDriver fake{{{"Tesla", 8, 0, 108}, {"GeForce", 8, 6, 82}, {"Laptop", 12, 0, 20}}};
    Lines notices;
};

TEST_F(ThreeGpus, TheFastestThatSuitsIsTaken) {
    EXPECT_EQ(chosen(), 1);
    EXPECT_EQ(chosen({.index = 2}), 2);
    EXPECT_EQ(chosen({.name = "tESL"}), 0);
    EXPECT_EQ(chosen({.least = {9, 0}}), 2);
    EXPECT_EQ(notices, Lines{});
}

TEST_F(ThreeGpus, OneThatCannotOpenGivesWayWithTheReason) {
    fake.gpus[1].opening = CUDA_ERROR_DEVICE_UNAVAILABLE;
    EXPECT_EQ(chosen(), 0);
    EXPECT_EQ(Device({.notify = into(notices), .driver = fake.open()}).name(), "Tesla");
    ASSERT_EQ(notices.size(), 2U);
    for (const std::string& notice : notices)
        EXPECT_TRUE(mentions(notice, {"using cuda:0 (Tesla)", "cuda:1", "(46)"}));
    EXPECT_ERROR(chosen({.index = 1}), unavailable, "cuda:1", "(46)");
}

TEST_F(ThreeGpus, EachHasAReasonIfNoneWillDo) {
    EXPECT_ERROR(chosen({.index = 3}), unavailable, "cuda:3", "shows 3");
    EXPECT_ERROR(chosen({.name = "Tesla", .least = {9, 0}}), unavailable, "8.0, below 9.0",
                 R"("GeForce", not "Tesla")");
    for (FakeGpu& gpu : fake.gpus) gpu.opening = CUDA_ERROR_OUT_OF_MEMORY;
    EXPECT_ERROR(chosen(), unavailable, "cuda:0", "cuda:1", "cuda:2", "(2)");
    fake.gpus.clear();
    EXPECT_ERROR(chosen(), unavailable, "shows none");
    EXPECT_EQ(notices, Lines{});
}

/// After `stream` has met a fault.
void expect_one_report(const cuda::Stream& stream) {
    EXPECT_ERROR(stream.synchronize(), driver_failed, "(700)", "restart the program");
    try {
        const cuda::Memory more{stream.context(), 1};
        ADD_FAILURE() << "work went on";
    } catch (const cuda::DriverError& error) {
        EXPECT_TRUE(error.needs_restart());
        EXPECT_EQ(error.result(), CUDA_ERROR_ILLEGAL_ADDRESS);
        EXPECT_TRUE(mentions(error.cause(), {"CUDA stopped at an earlier fault", "(700)"}));
    }
}

using StickyErrors = OnFake;

TEST_F(StickyErrors, AreReportedOnceAndStopAllButCleanUp) {
    {
        const cuda::Stream stream{context};
        fake->take_calls();
        fake->refuse = [](std::string_view name) {
            return name.ends_with("Current") ? CUDA_SUCCESS : CUDA_ERROR_ILLEGAL_ADDRESS;
        };
        expect_one_report(stream);
    }
    EXPECT_EQ(fake->take_calls(), (Lines{"cuStreamSynchronize", "cuStreamDestroy"}));
}

TEST_F(StickyErrors, ATimeOutNamesTheWatchdog) {
    const cuda::Stream stream{context};
    fake->refuse = [](std::string_view name) {
        return name == "cuStreamSynchronize" ? CUDA_ERROR_LAUNCH_TIMEOUT : CUDA_SUCCESS;
    };
    EXPECT_ERROR(stream.synchronize(), driver_failed, "(702)", "watchdog", "less work");
}

TEST_F(StickyErrors, AreNotMereRefusals) {
    fake->refuse = [](std::string_view name) {
        return name == "cuMemAlloc" ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_SUCCESS;
    };
    EXPECT_ERROR(cuda::Memory(context, 1 << 20, "stars"), out_of_memory, "stars", "MiB");
    fake->refuse = nullptr;
    EXPECT_NE(cuda::Memory(context, 1).data(), nullptr);
}

using GpuFault = OnGpu;

TEST_F(GpuFault, IsReportedOnceAndCleanUpIsQuiet) {
    SKIP_UNLESS_FAULTS_ARE_WANTED();
    if (!in_child()) {
        EXPECT_EQ(run_in_child("fault").find("baton:"), std::string::npos);
        return;
    }
    const cuda::Stream stream{context};
    const cuda::DeviceMemory<int> memory{context, 100};
    const cuda::TextureObject texture{cuda::Array{context, {format_of<float>, {4, 4}}}};
    Queue queue{Device{context}, stream};
    queue.launch(add_to_each, 1, Span<int>{nullptr, 1}, 1);
    expect_one_report(stream);
}

using GpuDriver = OnGpu;

TEST_F(GpuDriver, DescribesItsDevices) {
    const cuda::Device& device = context.device();
    EXPECT_GE(device.driver().version(), 12000);
    EXPECT_EQ(cuda::Device::all().at(device.index()).name(), device.name());
    EXPECT_EQ(cuda::Device::borrow(device.handle()).index(), device.index());
    EXPECT_EQ(device.attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE), 32);
    EXPECT_GT(device.peak_flops(), 1e11);
    EXPECT_GT(context.free_memory(), 0U);
    EXPECT_LT(context.free_memory(), device.total_memory());
    EXPECT_EQ(cuda::open_context({.name = device.name(), .least = device.capability()}).handle(),
              context.handle());
}

TEST_F(GpuDriver, TracesToStandardErrorWhenAsked) {
    if (in_child()) return context.synchronize();
    EXPECT_TRUE(mentions(run_in_child("trace", {"BATON_TRACE_DRIVER=1"}),
                         {"baton: cuInit: CUDA_SUCCESS", "baton: cuCtxSynchronize: CUDA_SUCCESS"}));
}

} // namespace
} // namespace baton::test
