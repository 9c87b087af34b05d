// Failures that this machine may not have, injected through the driver's table.
#include <support/errors.hpp>
#include <support/fake_driver_cuda.hpp>

#include <baton/compute/remedy.hpp>
#include <baton/diagnostics/doctor.hpp>

#include <algorithm>

namespace baton::test {
namespace {

std::string remedy_for_opening(FakeDriver& fake, const Surroundings& surroundings = {}) {
    try {
        fake.open();
    } catch (const Error& error) {
        return cuda_remedy(error, surroundings);
    }
    return "it opened";
}

TEST(DoctorOnABrokenDriver, NamesWhyItDoesNotStart) {
    FakeDriver fake;
    const auto starting_gives = [&](CUresult result) {
        fake.refuse = [result](std::string_view call) {
            return call == "cuInit" ? result : CUDA_SUCCESS;
        };
    };
    starting_gives(CUDA_ERROR_STUB_LIBRARY);
    EXPECT_TRUE(mentions(remedy_for_opening(fake), {"stubs"}));
    starting_gives(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH);
    EXPECT_TRUE(mentions(remedy_for_opening(fake), {"restart"}));
    starting_gives(CUDA_ERROR_NO_DEVICE);
    EXPECT_TRUE(
        mentions(remedy_for_opening(fake, {.visible_devices = ""}), {"CUDA_VISIBLE_DEVICES"}));
    EXPECT_TRUE(mentions(remedy_for_opening(fake, {.in_container = true}), {"--gpus all"}));
    fake.missing = {"cuGraphExecUpdate"};
    EXPECT_TRUE(mentions(remedy_for_opening(fake), {"Update the NVIDIA driver"}));
}

TEST(DoctorOnABrokenDriver, NamesAGpuThatTheBuildHasNoCodeFor) {
    FakeDriver fake{{{.name = "Old GPU", .major = 5}}};
    fake.refuse = [](std::string_view call) {
        return call == "cuModuleLoadDataEx" ? CUDA_ERROR_NO_BINARY_FOR_GPU : CUDA_SUCCESS;
    };
    const Diagnosis diagnosis = diagnose({.driver = fake.open(), .surroundings = {}});
    const auto failure = std::ranges::find(diagnosis.checks, false, &Check::ok);
    ASSERT_NE(failure, diagnosis.checks.end());
    EXPECT_EQ(failure->name, "kernels") << failure->detail;
    EXPECT_TRUE(mentions(failure->remedy, {"CMAKE_CUDA_ARCHITECTURES", "toolkit 12"}))
        << failure->detail;
    EXPECT_EQ(diagnosis.backend, Backend::cpu);
    EXPECT_EQ(diagnosis.route, Route::copy);
}

} // namespace
} // namespace baton::test
