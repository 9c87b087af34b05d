// How the build picks nvcc's host compiler, against a script that stands in for nvcc.
#include <support/errors.hpp>
#include <support/files.hpp>

#include <fmt/core.h>

namespace baton::test {
namespace {

class HostCompiler : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(module_)) GTEST_SKIP() << "the sources are not here";
    }

    /// The command and the complaint, when nvcc takes only the compiler `accepted`.
    std::string choice(std::string_view accepted, std::string_view named = "") {
        const Path nvcc = folder_.file(
            "nvcc", fmt::format("#!/bin/sh\ncase \"$*\" in *'-ccbin {} '*) exit 0;; esac\n"
                                "echo '#error -- unsupported GNU version!' >&2; exit 1\n",
                                accepted));
        std::filesystem::permissions(nvcc, std::filesystem::perms::owner_all);
        const Path script = folder_.file(
            "try.cmake", fmt::format("include(\"{}\")\n_baton_nvcc_command(command complaint)\n"
                                     "message(\"${{command}} [${{complaint}}]\")\n",
                                     module_.string()));
        return run_process({"cmake", "-DCUDAToolkit_NVCC_EXECUTABLE=" + nvcc.string(),
                            fmt::format("-DCMAKE_CUDA_HOST_COMPILER={}", named), "-P", script},
                           {.folder = folder_.path()})
            .errors;
    }

private:
    Path module_ = source_folder() / "cmake/BatonKernels.cmake";
    Scratch folder_;
};

TEST_F(HostCompiler, IsAnOlderOneIfNvccRefusesItsOwn) {
    EXPECT_TRUE(mentions(choice("g++-12"), {"-ccbin;g++-12 []"}));
}

TEST_F(HostCompiler, IsNotReplacedOnceNamed) {
    EXPECT_TRUE(mentions(choice("g++-12", "clang++"), {"-ccbin;clang++ [nvcc failed"}));
}

TEST_F(HostCompiler, KeepsTheReasonIfNoneWorks) {
    EXPECT_TRUE(mentions(choice("none"), {"unsupported GNU version"}));
}

} // namespace
} // namespace baton::test
