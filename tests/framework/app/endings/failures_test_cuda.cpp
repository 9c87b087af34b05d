// Each driver call of a run fails in turn.
#include "common.hpp"
#include "driver_spy.hpp"
#include <support/fake_interop_driver.hpp>

#include <samples.hpp>

#include <baton/app/detail/frame_loop/frame_loop.hpp>
#include <baton/cuda.hpp>

namespace baton::test {
namespace {

struct Case {
    bool real;
    std::optional<Route> route; ///< If empty, both the route and the device are automatic.
};

void PrintTo(const Case& which, std::ostream* stream) {
    *stream << (which.real ? "gpu_" : "fake_") << (which.route ? to_string(*which.route) : "auto");
}

struct Outcome {
    std::optional<Error> error;
    std::string notice;
    Backend backend = Backend::cpu;
    bool copies = false; ///< Because the map route was found not to work.
    std::vector<std::string_view> calls;
};

class DriverFailureSoak : public testing::TestWithParam<Case> {
protected:
    void SetUp() override {
        if (!GetParam().real || !open_or_skip(Backend::cuda)) return;
        if (const Outcome baseline = run(small_sample(), {}); baseline.error)
            skip_without_gpu(baseline.error->what());
    }

    static void play(const Sample& sample, const std::shared_ptr<const cuda::Driver>& driver,
                     Outcome& outcome) {
        const std::optional<Route> route = GetParam().route;
        const auto backend = route ? std::optional{Backend::cuda} : std::nullopt;
        detail::ParameterSources sources{{}, {"test", "", {}}};
        detail::Application app{{.interop = {{.backend = backend, .driver = driver}, route},
                                 .headless = true,
                                 .frames = 2,
                                 .size = IVec2{8, 8}}};
        app.quiet = true;
        detail::Gallery gallery{{&sample, 1}, 0, sources, app};
        detail::FrameLoop{gallery, app}.run();
        app.collect_timings(true);
        outcome.notice = app.last_notice;
        outcome.backend = app.interop().device().backend();
        outcome.copies = !route && app.interop().obstacle(Route::map);
    }

    /// Also checks that all was released, and the thread's context left alone.
    static Outcome run(const Sample& sample, DriverSpy::Failure failure) {
        std::optional<FakeInteropDriver> fake;
        const auto inner = GetParam().real ? cuda::Driver::system() : fake.emplace().open();
        DriverSpy spy{inner, failure};
        Outcome outcome;
        CUcontext before = current_of(*inner);
        try {
            play(sample, spy.open(), outcome);
        } catch (const Error& error) {
            outcome.error = error;
        }
        outcome.calls = spy.calls;
        EXPECT_EQ(current_of(*inner), before);

        // An object cannot be released if its context cannot be made current; it goes with the
        // context.
        const bool lacked_context =
            failure.at < spy.calls.size() && spy.calls[failure.at].ends_with("Current");
        EXPECT_LE(spy.held.size(), lacked_context ? 1 : 0) << spy.held.begin()->first;
        // After a fault there is no unmapping either.
        if (fake && !lacked_context && failure.result != CUDA_ERROR_ILLEGAL_ADDRESS) {
            EXPECT_EQ(fake->left_mapped, 0);
        }
        return outcome;
    }

    static CUcontext current_of(const cuda::Driver& driver) {
        CUcontext context = nullptr;
        driver.CtxGetCurrent(&context).check("ask");
        return context;
    }

    /// Whether a run loses nothing but some speed or one timing if this call fails.
    static bool can_do_without(const Outcome& outcome, Index at) {
        const std::string_view call = outcome.calls[at];
        // Opening GL's own device is only a first try, before the search through them all.
        const bool is_opening = std::ranges::count(std::span{outcome.calls}.first(at),
                                                   "cuStreamCreateWithPriority") == 0;
        return is_opening || DriverSpy::undoes(call) || call.ends_with("Current") ||
               call == "cuCtxSynchronize" || call == "cuEventCreate" || call == "cuEventRecord" ||
               call == "cuMemHostRegister";
    }

    /// Of the calls with each name: the last in a quick run, or the first and last, or all.
    enum class Coverage { last, ends, all };

    static void fail_in_turn(const Sample& sample, CUresult result, Coverage coverage) {
        const Outcome baseline = run(sample, {});
        ASSERT_FALSE(baseline.error) << baseline.error->what();
        ASSERT_EQ(baseline.backend, Backend::cuda);
        int errors = 0, fallbacks = 0, absorbed = 0;
        for (auto call = baseline.calls.begin(); call != baseline.calls.end() && !HasFailure();
             ++call) {
            const bool is_first = std::find(baseline.calls.begin(), call, *call) == call;
            const bool is_last =
                std::find(call + 1, baseline.calls.end(), *call) == baseline.calls.end();
            if (coverage != Coverage::all && !is_last && !(is_first && coverage == Coverage::ends))
                continue;
            // What this would leave behind on a real GPU would outlast the test.
            if (GetParam().real && call->ends_with("Current")) continue;
            const auto at = Index(call - baseline.calls.begin());
            SCOPED_TRACE(testing::Message() << sample.name << ", call " << at << ", " << *call);
            const Outcome outcome = run(sample, {at, result});
            // What is chosen by measuring can differ from run to run.
            if (at >= outcome.calls.size()) continue;
            const std::string code = "(" + std::to_string(result) + ")";
            if (outcome.error) {
                ++errors;
                EXPECT_TRUE(mentions(outcome.error->what(), {code}));
            } else if (outcome.backend != baseline.backend || outcome.copies != baseline.copies) {
                ++fallbacks;
                EXPECT_FALSE(GetParam().route);
                EXPECT_TRUE(mentions(outcome.notice, {code}));
            } else {
                ++absorbed;
                EXPECT_TRUE(can_do_without(outcome, at)) << outcome.calls[at];
            }
        }
        EXPECT_GT(errors, 0);
        if (coverage == Coverage::last) return;
        std::printf("soak: %s makes %zu calls; failures gave %d errors, %d fallbacks, %d neither\n",
                    sample.name.c_str(), baseline.calls.size(), errors, fallbacks, absorbed);
    }
};
INSTANTIATE_TEST_SUITE_P(, DriverFailureSoak,
                         testing::Values(Case{false, Route::map}, Case{false, Route::copy},
                                         Case{false}, Case{true, Route::map},
                                         Case{true, Route::copy}, Case{true}),
                         testing::PrintToStringParamName());

TEST_P(DriverFailureSoak, EachIsNamedOrAnnouncedAndAllIsReleasedOnce) {
    if (!environment_flag("BATON_SOAK"))
        return fail_in_turn(small_sample(), CUDA_ERROR_UNKNOWN, Coverage::last);
    fail_in_turn(small_sample(), CUDA_ERROR_UNKNOWN, Coverage::all);
    fail_in_turn(wave, CUDA_ERROR_OUT_OF_MEMORY, Coverage::ends);
}

TEST_P(DriverFailureSoak, AFaultIsNamedWhereverItShows) {
    if (GetParam().real) GTEST_SKIP() << "a real GPU has a real fault, in GpuFaultInARun";
    if (environment_flag("BATON_SOAK"))
        return fail_in_turn(small_sample(), CUDA_ERROR_ILLEGAL_ADDRESS, Coverage::ends);
    // The likeliest place: the timer's stamp after a kernel, which cannot throw.
    const std::vector<std::string_view> calls = run(small_sample(), {}).calls;
    const auto launch = std::find(calls.rbegin(), calls.rend(), "cuLaunchKernel");
    const Outcome outcome =
        run(small_sample(), {Index(calls.rend() - launch), CUDA_ERROR_ILLEGAL_ADDRESS});
    ASSERT_TRUE(outcome.error);
    EXPECT_TRUE(mentions(outcome.error->what(), {"(700)", "restart"}));
}

TEST(Opening, AContextIsNotLeftHeldIfItsDeviceCannotBeNamed) {
    FakeDriver fake; // It checks that nothing is left.
    const cuda::Device device{0, fake.open()};
    fake.refuse = [](std::string_view call) {
        return call == "cuDeviceGetName" ? CUDA_ERROR_UNKNOWN : CUDA_SUCCESS;
    };
    EXPECT_ERROR(cuda::Context{device}, driver_failed, "name");
    EXPECT_ERROR(cuda::Context::create(device), driver_failed, "name");
    fake.refuse = nullptr;
}

using HostsContext = DriverFailureSoak;
INSTANTIATE_TEST_SUITE_P(, HostsContext,
                         testing::Values(Case{false, Route::map}, Case{false, Route::copy},
                                         Case{true, Route::map}, Case{true, Route::copy}),
                         testing::PrintToStringParamName());

TEST_P(HostsContext, StaysCurrentThroughoutARun) {
    std::optional<FakeInteropDriver> fake;
    const auto driver = GetParam().real ? cuda::Driver::system() : fake.emplace().open();
    const cuda::Context hosts = cuda::Context::create(cuda::Device{0, driver});
    const cuda::Context::Scope current{hosts};
    Outcome outcome;
    play(small_sample([&](Frame& frame) {
             EXPECT_NE(frame.queue().device().cuda().handle(), hosts.handle());
             EXPECT_EQ(current_of(*driver), hosts.handle());
         }),
         driver, outcome);
    EXPECT_EQ(current_of(*driver), hosts.handle());
}

} // namespace
} // namespace baton::test
