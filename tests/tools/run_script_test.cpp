// What ./run does on other systems, against scripts that stand in for their programs.
#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/core/system.hpp>

namespace baton::test {
namespace {

class RunScript : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(script_)) GTEST_SKIP() << "the sources are not here";
        stand_in("dpkg-query", "exit 1");
        stand_in("sudo", "exec \"$@\"");
        stand_in("apt-get", "echo \"apt-get $*\"; exit 9");
    }

    void stand_in(std::string_view program, const std::string& script) const {
        permissions(folder_.file(program, "#!/bin/sh\n" + script),
                    std::filesystem::perms::owner_all);
    }

    /// What it says. It ends at the latest when the stand-in for apt-get fails.
    std::string run_with(const std::string& c_library) const {
        stand_in("getconf", "echo " + c_library);
        const ProcessResult result = run_process(
            {script_, "--version"},
            {{"HOME=" + folder_.path().string(), "BATON_CMAKE",
              "PATH=" + folder_.path().string() + ':' + environment("PATH").value_or("")}});
        EXPECT_NE(result.status, 0);
        return result.errors;
    }

private:
    Path script_ = source_folder() / "run";
    Scratch folder_;
};

TEST_F(RunScript, RefusesAnOldSystemBeforeItInstallsAnything) {
    for (const char* c_library : {"glibc 2.31", "glibc 2.9", ""}) {
        const std::string said = run_with(c_library);
        EXPECT_TRUE(mentions(said, {"Ubuntu 22.04", c_library, "Nothing was installed"}));
        EXPECT_FALSE(mentions(said, {"apt-get"}));
    }
    EXPECT_TRUE(mentions(run_with("glibc 2.36"), {"apt-get install", "python3-glad"}));
}

TEST_F(RunScript, OnUbuntu2204AsksForGlad2First) {
    stand_in("glad", "echo usage: glad --generator");
    const std::string refusal = run_with("glibc 2.35");
    EXPECT_TRUE(mentions(refusal, {"pip install glad2"}));
    EXPECT_FALSE(mentions(refusal, {"apt-get"}));

    stand_in("glad", "echo usage: glad --merge");
    const std::string said = run_with("glibc 2.35");
    EXPECT_TRUE(mentions(said, {"apt-get install", "--no-remove", "pkg-config"}));
    EXPECT_FALSE(mentions(said, {"python3-glad"}));
}

} // namespace
} // namespace baton::test
