#include <support/backends.hpp>
#include <support/program.hpp>

#include <dlfcn.h>

namespace baton::test {
namespace {

TEST(WithoutCufft, TheSamplesThatNeedItSaySoAndTheOthersRun) {
    if (!open_or_skip(Backend::cuda)) return;
    // The first toolkit that is looked in has some other library under cuFFT's name.
    const Scratch toolkit;
    Dl_info other{};
    ASSERT_NE(dladdr(reinterpret_cast<void*>(&dladdr), &other), 0);
    std::filesystem::create_directory(toolkit / "lib64");
    for (const char* name : {"lib64/libcufft.so.11", "lib64/libcufft.so.12"})
        std::filesystem::create_symlink(other.dli_fname, toolkit / name);

    for (const std::string sample : {"fluid", "ocean", "postprocess"}) {
        const ProcessResult result =
            run_process(baton_command({sample, "--headless", "--frames", "1", "--size", "64x64"}),
                        {{"CUDA_HOME=" + toolkit.path().string()}});
        const bool needs_it = sample != "postprocess";
        EXPECT_EQ(result.status, needs_it ? 1 : 0) << result.errors;
        EXPECT_EQ(result.errors.find("cuFFT") != std::string::npos, needs_it) << result.errors;
    }
}

} // namespace
} // namespace baton::test
