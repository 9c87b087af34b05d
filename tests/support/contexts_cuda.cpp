#include "contexts_cuda.hpp"

#include "backends.hpp"
#include "files.hpp"

#include <baton/core/system.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

namespace baton::test {

void WithContext::open_gpu() {
    if (const auto device = open_or_skip(Backend::cuda)) context = device->cuda().share();
}

void WithContext::open_fake() {
    context = cuda::open_context({}, fake.emplace().open());
    fake->take_calls();
}

void delay(const cuda::Stream& stream) {
    stream.call([] { std::this_thread::sleep_for(std::chrono::milliseconds{10}); });
}

std::string run_in_child(const std::string& argument, const std::string& variable) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string program = std::filesystem::read_symlink("/proc/self/exe");
    std::string filter =
        "--gtest_filter=" + std::string{test.test_suite_name()} + "." + test.name();
    std::array<char*, 3> arguments{program.data(), filter.data(), nullptr};

    std::string marker = "BATON_TEST_CHILD=" + argument, extra = variable;
    std::vector<char*> variables{marker.data()};
    if (!extra.empty()) variables.push_back(extra.data());
    for (char** inherited = environ; *inherited; ++inherited)
        if (!std::string_view{*inherited}.starts_with("GTEST_")) variables.push_back(*inherited);
    variables.push_back(nullptr);

    const Scratch scratch;
    const Path log = scratch.file("output", "");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, arguments[0], &files, nullptr, arguments.data(), variables.data()) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&files);

    std::string output = contents(log);
    EXPECT_EQ(status, 0) << output;
    EXPECT_TRUE(mentions(output, {"[  PASSED  ] 1 test"}));
    return output;
}

std::optional<std::string> in_child() {
    return environment("BATON_TEST_CHILD");
}

} // namespace baton::test
