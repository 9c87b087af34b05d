// What users of older drivers, WSL2 and containers get, on the stand-in driver.
#include <framework/compute/kernels.cuh>
#include <support/child.hpp>
#include <support/errors.hpp>
#include <support/fake_interop_driver.hpp>
#include <support/program.hpp>

#include <baton/app/detail/frame_loop/frame_loop.hpp>
#include <baton/cuda.hpp>

namespace baton::test {
namespace {

/// The stand-in's kernels do nothing, so the picture comes from a copy.
FrameFunction set_up_three_points(Setup& setup) {
    return [points = setup.shared_buffer<Vec2>(3)](Frame& frame) mutable {
        frame.compute(write(points), [&](auto& out) {
            frame.launch(roll_dice, out.size(), out, Uint64{1});
            frame.queue().copy(std::vector<Vec2>{{-0.5f, 0}, {0, 0.5f}, {0.5f, 0}}, out);
        });
        frame.draw_points(points, {.size = 0.3f});
    };
}

struct Showing {
    Backend backend;
    bool maps;
    std::string notice;
    Picture picture;
};

Showing show_three_points(const DeviceOptions& device) {
    const Sample sample{"three", "For tests", set_up_three_points};
    detail::ParameterSources sources{{}, {"test", "", {}}};
    detail::Application app{
        {.interop = {device}, .headless = true, .frames = 2, .size = IVec2{64, 64}}};
    app.quiet = true;
    detail::Gallery gallery{{&sample, 1}, 0, sources, app};
    detail::FrameLoop{gallery, app}.run();
    const Scratch folder;
    app.save_picture(folder / "last.png");
    return {app.interop().device().backend(), !app.interop().obstacle(Route::map), app.last_notice,
            read_picture(folder / "last.png")};
}

class OnADesktop : public testing::Test {
protected:
    /// Expects the right picture, whatever else happens.
    Showing show(const cuda::DriverOptions& options = {}) {
        const Showing on_cpu = show_three_points({.backend = Backend::cpu});
        EXPECT_GT(lit_share(on_cpu.picture), 0.005);
        Showing showing = show_three_points({.driver = driver_.open(options)});
        EXPECT_LE(compare(showing.picture, on_cpu.picture).worst, 1);
        return showing;
    }

    FakeInteropDriver driver_;
};

struct Release {
    int number, cuda_version;
};

void PrintTo(const Release& release, std::ostream* out) {
    *out << release.number;
}

class OlderDriver : public OnADesktop, public testing::WithParamInterface<Release> {
protected:
    OlderDriver() { driver_.base().pose_as(GetParam().cuda_version); }

    static std::string both_versions() {
        const auto text = [](int version) {
            return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
        };
        return "supports CUDA " + text(GetParam().cuda_version) + "; this build used " +
               text(CUDA_VERSION);
    }
};
INSTANTIATE_TEST_SUITE_P(, OlderDriver,
                         testing::Values(Release{525, 12000}, Release{535, 12020},
                                         Release{550, 12040}, Release{570, 12080}),
                         testing::PrintToStringParamName{});

TEST_P(OlderDriver, RunsASampleOrGivesTheRemedyForThisToolkit) {
    for (const bool has_native_code : {true, false}) {
        driver_.base().gpus[0].has_native_code = has_native_code;
        const Showing showing = show();
        const bool too_old = CUDA_VERSION >= 13000;
        if (!too_old && (has_native_code || GetParam().cuda_version >= CUDA_VERSION)) {
            EXPECT_TRUE(showing.maps);
            EXPECT_EQ(showing.notice, "");
            continue;
        }
        EXPECT_EQ(showing.backend, Backend::cpu);
        EXPECT_TRUE(mentions(showing.notice,
                             {both_versions(), too_old ? "13 needs 580" : "adds native code"}));
    }
}

TEST_P(OlderDriver, HasEveryCallThatASampleNeeds) {
    driver_.base().version = CUDA_VERSION; // As if the toolkit were as old.
    const Showing showing = show();
    EXPECT_TRUE(showing.maps);
    EXPECT_EQ(showing.notice, "");
}

TEST_P(OlderDriver, CapturesAKernelsFirstLaunch) {
    int launches = 0;
    const cuda::Context context{
        cuda::Device{0, driver_.open({.intercept = [&](std::string_view call) {
                         launches += call == "cuLaunchKernel";
                         return CUDA_SUCCESS;
                     }})}};
    Queue queue{Device{context}};
    Buffer<int> visits{queue.device(), 8};
    cuda::Graph::capture(queue.cuda(), [&] { queue.launch(count_visits, 8, visits); });
    EXPECT_EQ(launches, 1);
}

TEST_F(OnADesktop, Wsl2ComputesOnTheGpuAndCopies) {
    if (!in_child()) return void(run_in_child("wsl", {"WSL_DISTRO_NAME=Ubuntu"}));
    const Showing showing = show({.intercept = [](std::string_view call) {
        return call.starts_with("cuGraphicsGL") ? CUDA_ERROR_OPERATING_SYSTEM : CUDA_SUCCESS;
    }});
    EXPECT_EQ(showing.backend, Backend::cuda);
    EXPECT_FALSE(showing.maps);
    EXPECT_TRUE(mentions(showing.notice, {"(304)", "WSL2 cannot share memory"}));
    EXPECT_FALSE(mentions(showing.notice, {"nvidia_uvm"}));
}

TEST_F(OnADesktop, AGeForceInANewerContainerFallsBackToTheCpu) {
    driver_.base().gpus[0].opening = CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE;
    const Showing showing = show();
    EXPECT_EQ(showing.backend, Backend::cpu);
    EXPECT_TRUE(mentions(showing.notice, {"(804)", "host's driver", "older image"}));
}

} // namespace
} // namespace baton::test
