// A kernel's fault ends the run, even if GL then waits for ever.
#include "common.hpp"
#include <support/fake_interop_driver.hpp>

#include <baton/app/detail/frame_loop/fault_watch.hpp>
#include <baton/cuda.hpp>

namespace baton::test {
namespace {

using namespace std::chrono_literals;

class StalledRun : public testing::Test {
protected:
    CUresult intercept(std::string_view call) {
        if (call != "cuStreamCreateWithPriority") return CUDA_SUCCESS;
        ++probes;
        return result;
    }

    std::atomic<int> probes = 0;
    CUresult result = CUDA_ERROR_DEINITIALIZED;
    FakeInteropDriver fake;
    Device device{{.backend = Backend::cuda, .driver = fake.open({.intercept = [this](auto call) {
                       return intercept(call);
                   }})}};
    detail::FaultWatch::FrameCounter frames = std::make_shared<std::atomic<Index>>(0);
};

TEST_F(StalledRun, EndsWithTheNameOfAFault) {
    if (in_child()) {
        result = CUDA_ERROR_ILLEGAL_ADDRESS;
        const detail::FaultWatch watch{device, frames, 1ms};
        eventually([] { return false; });
        return;
    }
    const ProcessResult child = run_as_child("stalled");
    EXPECT_EQ(child.status, 1);
    EXPECT_TRUE(mentions(child.errors, {"stalled", "(700)", "restart"}));
}

TEST_F(StalledRun, GoesOnPastAnErrorThatIsNoFault) {
    const detail::FaultWatch watch{device, frames, 1ms};
    EXPECT_TRUE(eventually([&] { return probes > 5; }));
}

TEST(GpuFaultInARun, EndsARunWithItsNameAndNoFiles) {
    SKIP_UNLESS_FAULTS_ARE_WANTED();
    if (!open_or_skip(Backend::cuda)) return;
    if (in_child()) {
        const Sample faulty = small_sample(
            [](Frame& frame) { frame.launch(count_visits, 1, Span<int>{nullptr, 1}); });
        std::exit(guarded_main([&] {
            return run_on(Backend::cuda, faulty, {"--headless", "--screenshot", "a.png"}), 0;
        }));
    }
    const Scratch scratch;
    const ProcessResult result = run_as_child("fault", {.folder = scratch.path()});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.errors, {"ILLEGAL_ADDRESS", "restart"}));
    EXPECT_EQ(names_in(scratch.path()), Words{});
}

} // namespace
} // namespace baton::test
