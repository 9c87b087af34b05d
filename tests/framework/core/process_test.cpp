#include <baton/core/process.hpp>

#include <support/errors.hpp>

#include <csignal>

namespace baton::test {
namespace {

TEST(Process, PassesArgumentsAsTheyAre) {
    const ProcessResult result = run_process({"printf", "%s|", "a b", "$HOME; `x`", "*"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.output, "a b|$HOME; `x`|*|");
}

TEST(Process, KeepsErrorsApartAndGivesTheStatus) {
    const ProcessResult result = run_process({"cat", "/no/such/file"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.output, "");
    EXPECT_TRUE(mentions(result.errors, {"/no/such/file"}));
}

TEST(Process, TakesMoreOutputThanAPipeHolds) {
    EXPECT_EQ(run_process({"head", "-c", "300000", "/dev/zero"}).output.size(), 300000U);
}

TEST(Process, SetsTheEnvironmentAndFolder) {
    const ProcessOptions options{.environment = {"TUNE=a=b", "PATH"}, .folder = "/usr"};
    EXPECT_EQ(run_process({"printenv", "TUNE", "PATH"}, options).output, "a=b\n");
    EXPECT_EQ(run_process({"pwd"}, options).output, "/usr\n");
}

TEST(Process, NamesAProgramThatIsMissing) {
    EXPECT_ERROR(run_process({"no-such-program"}), unavailable, "no-such-program");
    EXPECT_ERROR(run_process({}), bad_argument, "none is named");
}

TEST(Process, CanBeWaitedForBrieflyAndInterrupted) {
    Process sleeper{{"env", "--default-signal=INT", "sleep", "600"}};
    EXPECT_EQ(sleeper.wait_for(0), std::nullopt);
    while (!sleeper.wait_for(0.01)) sleeper.interrupt();
    EXPECT_EQ(sleeper.wait(), 128 + SIGINT);
}

TEST(TemporaryFolder, GoesWithItsContents) {
    Path path;
    {
        const TemporaryFolder folder;
        path = folder.path();
        write_file(path / "note", "text");
        EXPECT_TRUE(exists(path / "note"));
    }
    EXPECT_FALSE(exists(path));
}

TEST(Process, TalksThroughPipesUntilItEnds) {
    Process process{{"sh", "-c", "read word <&3; echo got $word >&4"}, {.pipes = 2}};
    const auto word = std::as_bytes(std::span{"hello\n", 6});
    EXPECT_TRUE(process.pipe(0).write(word));
    EXPECT_EQ(process.pipe(1).read_line(), "got hello");
    EXPECT_EQ(process.wait(), 0);
    EXPECT_EQ(process.pipe(1).read_line(), std::nullopt);
    EXPECT_FALSE(process.pipe(0).write(word));
}

} // namespace
} // namespace baton::test
