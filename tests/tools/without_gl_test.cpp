// The baton program on a server that has no GL libraries.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/core/system.hpp>

namespace baton::test {
namespace {

class WithoutGl : public testing::Test {
protected:
    /// The loader finds empty files under these names first, and looks no further.
    ProcessResult run(const std::vector<std::string>& arguments,
                      std::initializer_list<const char*> missing = {"libEGL.so.1", "libGL.so.1",
                                                                    "libGLX.so.0", "libOpenGL.so.0",
                                                                    "libGLdispatch.so.0"}) const {
        const Scratch libraries;
        for (const char* name : missing) libraries.file(name, "");
        const std::string path = "LD_LIBRARY_PATH=" + libraries.path().string() + ":" +
                                 environment("LD_LIBRARY_PATH").value_or("");
        return run_process(baton_command(arguments),
                           {{path, "DISPLAY", "WAYLAND_DISPLAY"}, folder.path()});
    }

    const Scratch folder;
};

TEST_F(WithoutGl, ASampleSaysWhichPackageToInstall) {
    const ProcessResult result = run({"wave", "--device", "cpu", "--frames", "1"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.errors, {"libEGL.so.1", "install the package libegl1"}));
}

TEST_F(WithoutGl, TheDoctorSaysSoTooAndGoesOn) {
    const ProcessResult result = run({"doctor"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.output, {"libegl1", "driver", "ffmpeg"}));
}

TEST_F(WithoutGl, TheLaunchCalculatorWorks) {
    const ProcessResult result = run({"launch", "--arch", "9.0", "--items", "1000", "--json", "-"});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.output, {"\"grid\""}));
}

TEST_F(WithoutGl, TheCompilerWorks) {
    folder.file("add.cu", "__global__ void add_one(int* value) { ++*value; }");
    const ProcessResult result = run({"compile", "add.cu", "--arch", "9.0"});
    if (mentions(result.errors, {"has no CUDA"})) GTEST_SKIP() << "this build has no CUDA";
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.output, {"add_one"}));
}

TEST_F(WithoutGl, BatchFiltersWork) {
    const Picture grey{{8, 8}, std::vector(64, Rgba8(Vec4{0.5f, 0.5f, 0.5f, 1}))};
    write_png(folder / "in.png", grey);
    const ProcessResult result =
        run({"filters", "--input", "in.png", "--filter", "box", "--output", "out.png"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(compare(read_picture(folder / "out.png"), grey).worst, 0);
}

TEST_F(WithoutGl, EglAloneIsEnoughToDrawButNotForTheOverlay) {
    std::vector<std::string> wave{"wave",   "--headless", "--frames",     "1",
                                  "--size", "160x90",     "--screenshot", "wave.png"};
    const auto all_but_egl = {"libGL.so.1", "libGLX.so.0", "libOpenGL.so.0"};
    const ProcessResult plain = run(wave, all_but_egl);
    ASSERT_EQ(plain.status, 0) << plain.errors;
    EXPECT_GT(lit_share(read_picture(folder / "wave.png")), 0.05);

    wave.emplace_back("--overlay");
    const ProcessResult with_overlay = run(wave, all_but_egl);
    EXPECT_EQ(with_overlay.status, 1);
    EXPECT_TRUE(mentions(with_overlay.errors, {"libgl1"}));
}

} // namespace
} // namespace baton::test
