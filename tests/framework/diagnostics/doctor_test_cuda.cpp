// Failures that this machine may not have, injected through the driver's table.
#include <support/errors.hpp>
#include <support/fake_driver_cuda.hpp>

#include <baton/diagnostics/doctor.hpp>
#include <baton/gl/headless.hpp>
#include <baton/interop/internal/remedy.hpp>

#include <algorithm>

namespace baton::test {
namespace {

class DoctorOnABrokenDriver : public testing::Test {
protected:
    void failing(std::string_view call, CUresult result) {
        fake_.refuse = [=](std::string_view name) { return name == call ? result : CUDA_SUCCESS; };
    }

    /// The cause and remedy of a check, which must fail while samples can still run.
    std::string failure_of(std::string_view name, const Surroundings& surroundings = {}) {
        const Diagnosis diagnosis =
            diagnose({.context = headless_.context(),
                      .given_up = {{"nvrtc", ""}, {"cufft", ""}, {"ffmpeg", ""}}, // For speed.
                      .open_driver = open_,
                      .surroundings = surroundings});
        EXPECT_EQ(diagnosis.backend, Backend::cpu);
        EXPECT_EQ(diagnosis.route, Route::copy);
        const auto check = std::ranges::find(diagnosis.checks, name, &Check::name);
        if (check == diagnosis.checks.end() || check->ok) return "it did not fail";
        return check->detail + ". " + check->remedy;
    }

    /// What a program that asks for no device in particular is told, as it takes the CPU.
    std::string notice_of_fallback() {
        std::string notices;
        const Device device{
            {.notify = [&](std::string_view text) { notices += text; }, .driver = fake_.open()}};
        EXPECT_EQ(device.backend(), Backend::cpu);
        return notices;
    }

    FakeDriver fake_;
    std::function<std::shared_ptr<const cuda::Driver>()> open_ = [this] { return fake_.open(); };
    gl::HeadlessContext headless_;
};

TEST_F(DoctorOnABrokenDriver, NamesWhyItDoesNotStart) {
    failing("cuInit", CUDA_ERROR_STUB_LIBRARY);
    EXPECT_TRUE(mentions(failure_of("driver"), {"(34)", "stubs"}));
    failing("cuInit", CUDA_ERROR_SYSTEM_DRIVER_MISMATCH);
    EXPECT_TRUE(mentions(failure_of("driver"), {"(803)", "restart"}));
    for (const CUresult result : {CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_UNKNOWN}) {
        failing("cuInit", result);
        EXPECT_TRUE(mentions(failure_of("driver"), {"/dev/nvidia", "nvidia_uvm"}));
    }
    EXPECT_TRUE(mentions(failure_of("driver", {.in_wsl = true}), {"on Windows", "wsl --shutdown"}));
    failing("cuInit", CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE);
    EXPECT_TRUE(mentions(failure_of("driver"), {"(804)", "host's driver", "older image"}));
    failing("cuInit", CUDA_ERROR_NO_DEVICE);
    EXPECT_TRUE(mentions(failure_of("driver", {.visible_devices = ""}), {"CUDA_VISIBLE_DEVICES"}));
}

TEST_F(DoctorOnABrokenDriver, SaysWhereAMissingOneComesFrom) {
    open_ = []() -> std::shared_ptr<const cuda::Driver> {
        throw Error{Errc::unavailable, "open", "", "no NVIDIA driver is installed"};
    };
    EXPECT_TRUE(mentions(failure_of("driver"), {"install its driver"}));
    EXPECT_TRUE(mentions(failure_of("driver", {.in_container = true}), {"--gpus all"}));
    EXPECT_TRUE(mentions(failure_of("driver", {.in_wsl = true}), {"on Windows"}));
    EXPECT_TRUE(mentions(failure_of("route export"), {"needs CUDA"}));
}

TEST_F(DoctorOnABrokenDriver, NamesOneThatIsTooOld) {
    fake_.version = CUDA_VERSION - 1000;
    EXPECT_TRUE(mentions(failure_of("driver"), {"too old", "Update the NVIDIA driver"}));
    EXPECT_TRUE(mentions(notice_of_fallback(), {"too old", "supports CUDA", "this build used"}));
    fake_.version = CUDA_VERSION;
    for (const CUresult result : {CUDA_ERROR_INVALID_IMAGE, CUDA_ERROR_UNSUPPORTED_PTX_VERSION}) {
        failing("cuModuleLoadDataEx", result);
        EXPECT_TRUE(mentions(notice_of_fallback(),
                             {"supports CUDA", "this build used", "Update it", "native code"}));
    }
    fake_.missing = {"cuGraphExecUpdate"};
    EXPECT_TRUE(mentions(failure_of("driver"), {"Update the NVIDIA driver"}));
}

TEST_F(DoctorOnABrokenDriver, AGpuTooOldForTheBuildIsFoundAsItOpens) {
    fake_.gpus = {{.name = "Old GPU", .major = 5}};
    for (const char* call : {"cuModuleLoadDataEx", "cuModuleGetFunction"}) {
        failing(call, CUDA_ERROR_NO_BINARY_FOR_GPU);
        const std::string failure = failure_of("kernels");
        EXPECT_TRUE(
            mentions(failure, {"Old GPU", "5.0", "CMAKE_CUDA_ARCHITECTURES", "toolkit 12"}));
        EXPECT_TRUE(mentions(notice_of_fallback(), {"computing on the CPU", failure}));
        EXPECT_ERROR(Device({.backend = Backend::cuda, .driver = fake_.open()}), unavailable,
                     "(209)");
    }
}

TEST_F(DoctorOnABrokenDriver, ExplainsFailedSharingByItsSurroundingsNotItsCode) {
    const gl::Context& gl = headless_.context();
    for (const CUresult result :
         {CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_UNKNOWN, CUDA_ERROR_INVALID_GRAPHICS_CONTEXT}) {
        failing("cuGLGetDevices", result);
        EXPECT_TRUE(
            mentions(failure_of("one gpu"),
                     {gl.renderer(), detail::sharing_remedy(gl.vendor(), gl.renderer(), {})}));
    }
    EXPECT_TRUE(mentions(failure_of("one gpu", {.in_wsl = true}), {"WSL2"}));
    if (gl.is_software()) {
        EXPECT_TRUE(mentions(failure_of("one gpu"), {"in software"}));
        EXPECT_TRUE(mentions(failure_of("one gpu", {.container_capabilities = "compute"}),
                             {"NVIDIA_DRIVER_CAPABILITIES"}));
    }
}

} // namespace
} // namespace baton::test
