#include "child.hpp"

#include "errors.hpp"

#include <baton/core/system.hpp>

namespace baton::test {

std::vector<std::string> child_command() {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    return {own_program(),
            "--gtest_filter=" + std::string{test.test_suite_name()} + "." + test.name()};
}

std::vector<std::string> child_environment(const std::string& argument,
                                           std::vector<std::string> variables) {
    variables.insert(variables.end(), {"BATON_TEST_CHILD=" + argument, "GTEST_OUTPUT",
                                       "GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX"});
    return variables;
}

ProcessResult run_as_child(const std::string& argument, ProcessOptions options) {
    options.environment = child_environment(argument, std::move(options.environment));
    return run_process(child_command(), options);
}

std::string run_in_child(const std::string& argument, std::vector<std::string> variables) {
    const ProcessResult result = run_as_child(argument, {std::move(variables)});
    std::string output = result.output + result.errors;
    EXPECT_EQ(result.status, 0) << output;
    EXPECT_TRUE(mentions(output, {"[  PASSED  ] 1 test"}));
    // What a long run has measured is worth seeing even if it passes.
    if (const auto at = output.find("soak: "); at != output.npos && environment_flag("BATON_SOAK"))
        std::puts(output.substr(at, output.find('\n', at) - at).c_str());
    return output;
}

std::optional<std::string> in_child() {
    return environment("BATON_TEST_CHILD");
}

} // namespace baton::test
